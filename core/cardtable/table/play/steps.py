"""Carries a game on from one step to its next prompt, or to its end."""

from typing import Any

from cardtable.chat.plain import without_mentions
from cardtable.plugin import Entrant, Prompt, Step, phrase
from cardtable.plugin.chance import commitment, seed_from
from cardtable.table.context import Context
from cardtable.table.model.transaction import Recap
from cardtable.table.play.ending import close, log_name
from cardtable.table.play.timing import start_clock
from cardtable.table.proof.recorder import Act
from cardtable.table.records import statistics
from cardtable.table.records.players import pay, release

# Far more than any game needs, so that rules which keep prompting someone who left fail and do not hang.
_MOST_MOVES_FOR_THE_ABSENT = 500


def begin(sitting: Context) -> None:
    match = sitting.match
    luck = list(match.luck.values())
    match.status, match.luck, match.version = "playing", {}, sitting.game.version
    match.seed = seed_from(match.secret, luck).hex()
    entrants = [Entrant(player.level is not None, player.entry) for player in match.players]
    for player in match.players:
        player.advised = False
    statistics.enrol(sitting)
    _keep(sitting, *sitting.referee.begin(match.options, entrants, commitment(match.secret), luck))
    carry_on(sitting)


def act(sitting: Context, what: Act) -> Step[Any]:
    """Raises `Refusal` with nothing changed. Follow it with `carry_on`."""
    step, line = sitting.referee.act(what)
    sitting.ledger.moves += what.move is not None
    _keep(sitting, step, line)
    return step


def make_safe_move(sitting: Context, seat: int) -> None:
    act(sitting, Act("timeout", seat, sitting.game.safe_move(sitting.view(seat), seat)))


def remove(sitting: Context, seat: int) -> None:
    """T4. Follow it with `carry_on`."""
    sitting.match.players[seat].gone = True
    state = sitting.referee.state
    if sitting.game.prompt(state) and sitting.game.standings(state)[seat] is None:
        act(sitting, Act("remove", seat))


def carry_on(sitting: Context) -> None:
    match = sitting.match
    prompt = _next_prompt(sitting)
    if prompt is None:
        close(sitting, early=False)
        return
    if sitting.game.careers:
        _release_the_finished(sitting)
    if prompt.number != match.asked:
        match.asked = prompt.number
        sitting.table.turn += 1
        if not match.paused:
            start_clock(sitting, prompt)
            _remind_in_private(sitting, prompt)


def end_early(sitting: Context) -> None:
    """T7."""
    if sitting.playing and sitting.game.prompt(sitting.referee.state):
        act(sitting, Act("stop"))
    close(sitting, early=True)


def _next_prompt(sitting: Context) -> Prompt | None:
    game, referee, players = sitting.game, sitting.referee, sitting.match.players
    for _ in range(_MOST_MOVES_FOR_THE_ABSENT):
        prompt = game.prompt(referee.state)
        if prompt is None:
            return None
        standings = game.standings(referee.state)
        if all(player.level or standing for player, standing in zip(players, standings, strict=True)):
            sitting.say("table.over.computers")
            act(sitting, Act("finish"))
        elif absent := [seat for seat in prompt.seats if players[seat].gone]:
            make_safe_move(sitting, absent[0])
        else:
            return prompt
    raise RuntimeError(f"{game.name} keeps prompting players who have left")


def _keep(sitting: Context, step: Step[Any], line: str) -> None:
    ledger, match = sitting.ledger, sitting.match
    ledger.log.append((log_name(match), line))
    told_first = len(step.events) if step.awards_after is None else step.awards_after
    sitting.tell(step.events[:told_first])
    pay(sitting, step.awards)
    sitting.tell(step.events[told_first:])
    statistics.count(sitting, step.tallies)
    for words in step.recaps:
        people = tuple(player.person.id for player in match.players if player.person)
        recap = Recap(without_mentions(sitting.voice().lines(words)), people)
        ledger.recaps += [(chat.id, recap) for chat in sitting.table.chats]


def _release_the_finished(sitting: Context) -> None:
    standings = sitting.game.standings(sitting.referee.state)
    for player, standing in zip(sitting.match.players, standings, strict=True):
        if standing and player.person and not player.released:
            player.released = True
            release(sitting, player.person)


def _remind_in_private(sitting: Context, prompt: Prompt) -> None:
    """In a slow game, and at a table in a private chat, where the deal has scrolled out of sight."""
    for seat in prompt.seats if prompt.clock == "turn" else ():
        person = sitting.match.players[seat].person
        if person is None:
            continue
        if not sitting.table.has_chat(person):
            if sitting.match.slow:
                sitting.whisper(person, phrase("table.clock.your_turn", hand=sitting.hand(seat)[0]))
        elif all(audience != person for audience, _ in sitting.speech.lines):
            # The prompt follows at once, and says the rest.
            sitting.speech.lines.append((person, sitting.voice().lines(sitting.hand(seat)[0])[0]))
