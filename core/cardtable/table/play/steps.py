"""Carries a game on from one step to its next prompt, or to its end."""

from typing import Any

from cardtable.plugin import Entrant, Prompt, Seat, Step, phrase
from cardtable.plugin.chance import seed_from
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.draft import Draft
from cardtable.table.model.lengths import LONGEST_AWAY, in_words, lobby_life
from cardtable.table.model.outages import time_down
from cardtable.table.model.state import Match
from cardtable.table.model.stored_text import StoredText
from cardtable.table.model.transaction import Recap
from cardtable.table.output.rendering import Localizer
from cardtable.table.play import hosts
from cardtable.table.play.ending import close, log_name
from cardtable.table.play.timing import start_clock
from cardtable.table.proof.recorder import Act
from cardtable.table.records import statistics
from cardtable.table.records.players import note_presence, pay, release

# Far more than any game needs, so that rules which keep prompting someone who left fail and do not hang.
_MOST_MOVES_FOR_THE_ABSENT = 500
# If so many hands pass in which only those who are away are asked, the table waits for them.
_MOST_HANDS_UNWATCHED = 3


def begin(ctx: Context) -> None:
    match = ctx.match
    luck = list(match.luck.values())
    match.luck, match.version = {}, ctx.config.games[match.game].version
    lifecycle.begin(ctx.table)
    match.seed = seed_from(match.secret, luck).hex()
    entrants = [Entrant(player.level is not None, player.entry) for player in match.players]
    for player in match.players:
        player.advised = False
    statistics.enrol(ctx.transaction, ctx.table)
    _keep(ctx, *ctx.running.begin(entrants, luck))
    carry_on(ctx)


def act(ctx: Context, what: Act) -> Step[Any]:
    """Raises `Refusal`. Follow it with `carry_on`."""
    step, line = ctx.running.act(what)
    ctx.transaction.moves += what.move is not None
    _keep(ctx, step, line)
    if what.do == "move" and ctx.match.players[what.seat].away:
        set_away(ctx, what.seat, away=False)
    return step


def make_safe_move(ctx: Context, seat: int) -> None:
    act(ctx, Act("timeout", seat, ctx.game.safe_move(ctx.running.view(seat), seat)))


def set_away(ctx: Context, seat: int, *, away: bool) -> None:
    """Follow it with `carry_on`."""
    player = ctx.match.players[seat]
    player.away_since, player.stood_still = ctx.now if away else None, 0
    if not away:
        ctx.output.say("table.away.back", who=Seat(seat))
    if _is_in(ctx, seat):
        act(ctx, Act("away" if away else "back", seat))


def announce_away(ctx: Context, seat: int) -> None:
    key = "table.away.cash" if ctx.game.is_cash(ctx.match.options) else "table.away.tournament"
    ctx.output.say(key, who=Seat(seat), time=in_words(LONGEST_AWAY))


def remove(ctx: Context, seat: int) -> None:
    """A player leaves, is kicked or is disqualified. Follow it with `carry_on`."""
    match, player = ctx.match, ctx.match.players[seat]
    player.gone, player.away_since = True, None
    if player.person and player.person == match.host:
        match.host_left = True
    elif player.person:
        note_presence(ctx.transaction, ctx.table.id, player.person, "left")
    # First, since this may end the game, and the host's prize is paid then.
    successor = hosts.succeed(ctx)
    if _is_in(ctx, seat):
        act(ctx, Act("remove", seat))
    if ctx.running.prompt():
        hosts.announce(ctx, successor)


def carry_on(ctx: Context, *, afresh: bool = False) -> None:
    """Goes on to the next question. With `afresh`, one that stands is put again with a new clock."""
    match, was_waiting = ctx.match, ctx.match.waiting
    if not match.paused:
        _remove_the_long_absent(ctx)
    prompt = _next_prompt(ctx)
    if prompt is None:
        close(ctx, early=False)
        return
    if ctx.game.careers:
        _release_the_finished(ctx)
    is_new = prompt.number != match.asked
    match.asked = prompt.number
    ctx.table.turn += is_new
    if match.paused:
        return
    if not prompt.seats or _nobody_is_here(ctx) or any(match.players[seat].away for seat in prompt.seats):
        lifecycle.wait(ctx.table, ctx.now, ctx.now + lobby_life(match))
    elif is_new or afresh or was_waiting:
        start_clock(ctx, prompt)
        if is_new:
            _remind_in_private(ctx, prompt)


def end_early(ctx: Context) -> None:
    """Returns the stakes of the hand in progress, and ranks the players by stack."""
    if ctx.playing and ctx.running.prompt():
        act(ctx, Act("stop"))
    close(ctx, early=True)


def _next_prompt(ctx: Context) -> Prompt | None:
    """Makes the moves of those who have gone, and of those who are away while anyone else is there."""
    match, running, players = ctx.match, ctx.running, ctx.match.players
    # A cash game stays open for whoever comes next.
    stays_open = ctx.game.is_cash(match.options) and not match.solo
    last_hand = ctx.game.hands_played(running.state) + _MOST_HANDS_UNWATCHED if _away(match) else 0
    for _ in range(_MOST_MOVES_FOR_THE_ABSENT):
        prompt = running.prompt()
        if prompt is None:
            return None
        finished = zip(players, running.standings(), strict=True)
        away = [seat for seat in prompt.seats if players[seat].away and not match.paused]
        if not stays_open and all(player.level or standing for player, standing in finished):
            if not ctx.game.is_cash(match.options):
                ctx.output.say("table.over.computers")
            act(ctx, Act("finish"))
        elif gone := [seat for seat in prompt.seats if players[seat].gone]:
            make_safe_move(ctx, gone[0])
        elif away and not _nobody_is_here(ctx) and ctx.game.hands_played(running.state) < last_hand:
            make_safe_move(ctx, away[0])
        else:
            return prompt
    raise RuntimeError(f"{ctx.game.name} keeps prompting players who have left")


def _remove_the_long_absent(ctx: Context) -> None:
    """Only time in which the game went on counts against someone who is away."""
    match = ctx.match
    still_since, match.still_since = match.still_since, None
    for seat, since in _away(match).items():
        player = match.players[seat]
        if still_since:
            player.stood_still += ctx.now - max(still_since, since)
        absence = ctx.now - since - player.stood_still
        if not _is_in(ctx, seat):
            player.away_since = None
        elif player.person and absence >= LONGEST_AWAY:
            outages = ctx.transaction.reader.attendance(ctx.table).outages.get(player.person.platform, ())
            if absence - time_down(outages, since, ctx.now) >= LONGEST_AWAY:
                key = (
                    "table.away.cashed_out" if ctx.game.is_cash(match.options) else "table.away.disqualified"
                )
                ctx.output.say(key, who=Seat(seat), time=in_words(LONGEST_AWAY))
                remove(ctx, seat)


def _away(match: Match) -> dict[int, int]:
    """By seat, since when."""
    return {seat: each.away_since for seat, each in enumerate(match.players) if each.away_since is not None}


def _nobody_is_here(ctx: Context) -> bool:
    away = _away(ctx.match)
    return bool(away) and all(seat in away for seat in hosts.people_in(ctx))


def _is_in(ctx: Context, seat: int) -> bool:
    return ctx.running.prompt() is not None and ctx.running.standings()[seat] is None


def _keep(ctx: Context, step: Step[Any], line: str) -> None:
    transaction, match = ctx.transaction, ctx.match
    transaction.log.append((log_name(match), line))
    told_first = len(step.events) if step.awards_after is None else step.awards_after
    ctx.output.tell(step.events[:told_first])
    pay(ctx, step.awards)
    ctx.output.tell(step.events[told_first:])
    statistics.count(ctx.transaction, ctx.table, step.tallies)
    for words in step.recaps:
        people = tuple(player.person.id for player in match.players if player.person)
        text = ctx.output.text(words)
        # Rendering it now finds a fault in its wording while the command can still be set aside.
        lines = Localizer(ctx.config.language).lines([text])
        recap = Recap(tuple(lines), people, StoredText.of(text))
        transaction.recaps += [(chat.id, recap) for chat in ctx.table.chats]


def _release_the_finished(ctx: Context) -> None:
    standings = ctx.running.standings()
    for player, standing in zip(ctx.match.players, standings, strict=True):
        if standing and player.person and not player.released:
            player.released = True
            release(ctx, player.person)


def _remind_in_private(ctx: Context, prompt: Prompt) -> None:
    """In a slow game, and at a table in a private chat, where the deal has scrolled out of sight."""
    for seat in prompt.seats if prompt.clock == "turn" else ():
        person = ctx.match.players[seat].person
        if person is None:
            continue
        if not ctx.table.has_chat(person):
            if ctx.match.slow:
                text = ctx.output.text(phrase("table.clock.your_turn", hand=ctx.running.hand(seat)[0]))
                ctx.output.drafts.append(Draft(person, text, restated=True))
        elif all(draft.audience != person for draft in ctx.output.drafts):
            # The prompt follows at once, and says the rest.
            ctx.output.drafts.append(
                Draft(person, ctx.output.text(ctx.running.hand(seat)[0]), short=True, restated=True)
            )
