"""Carries a game on from one step to its next prompt, or to its end."""

from typing import Any

from cardtable.plugin import Entrant, Prompt, Step, phrase
from cardtable.plugin.chance import seed_from
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.draft import Draft
from cardtable.table.model.stored_text import StoredText
from cardtable.table.model.transaction import Recap
from cardtable.table.output.rendering import Localizer
from cardtable.table.play.ending import close, log_name
from cardtable.table.play.timing import start_clock
from cardtable.table.proof.recorder import Act
from cardtable.table.records import statistics
from cardtable.table.records.players import pay, release

# Far more than any game needs, so that rules which keep prompting someone who left fail and do not hang.
_MOST_MOVES_FOR_THE_ABSENT = 500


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
    return step


def make_safe_move(ctx: Context, seat: int) -> None:
    act(ctx, Act("timeout", seat, ctx.game.safe_move(ctx.running.view(seat), seat)))


def remove(ctx: Context, seat: int) -> None:
    """A player leaves, is kicked or is disqualified (T4). Follow it with `carry_on`."""
    ctx.match.players[seat].gone = True
    if ctx.running.prompt() and ctx.running.standings()[seat] is None:
        act(ctx, Act("remove", seat))


def carry_on(ctx: Context) -> None:
    match = ctx.match
    prompt = _next_prompt(ctx)
    if prompt is None:
        close(ctx, early=False)
        return
    if ctx.game.careers:
        _release_the_finished(ctx)
    if prompt.number != match.asked:
        match.asked = prompt.number
        ctx.table.turn += 1
        if not match.paused:
            start_clock(ctx, prompt)
            _remind_in_private(ctx, prompt)


def end_early(ctx: Context) -> None:
    """Returns the stakes of the hand in progress, and ranks the players by stack (T7)."""
    if ctx.playing and ctx.running.prompt():
        act(ctx, Act("stop"))
    close(ctx, early=True)


def _next_prompt(ctx: Context) -> Prompt | None:
    running, players = ctx.running, ctx.match.players
    for _ in range(_MOST_MOVES_FOR_THE_ABSENT):
        prompt = running.prompt()
        if prompt is None:
            return None
        standings = running.standings()
        if all(player.level or standing for player, standing in zip(players, standings, strict=True)):
            ctx.output.say("table.over.computers")
            act(ctx, Act("finish"))
        elif absent := [seat for seat in prompt.seats if players[seat].gone]:
            make_safe_move(ctx, absent[0])
        else:
            return prompt
    raise RuntimeError(f"{ctx.game.name} keeps prompting players who have left")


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
