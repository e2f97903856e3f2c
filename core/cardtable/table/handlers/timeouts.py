"""What happens when a deadline passes. A tick is judged by when it was queued, and an early one is idle."""

from cardtable.plugin import Prompt, Seat
from cardtable.table.context import Context
from cardtable.table.model.state import Clock
from cardtable.table.model.transaction import DeliveryStatus
from cardtable.table.output.prompts import people_asked
from cardtable.table.play import steps
from cardtable.table.play.timing import (
    LONGEST_PAUSE,
    MISSES_ALLOWED,
    in_words,
    lobby_life,
    longest_undelivered,
    marks,
    start_clock,
)
from cardtable.table.proof.recorder import Act

_LOOK_AGAIN = 100


def tick(sitting: Context) -> None:
    match, at = sitting.table.match, sitting.input.at
    if match is None:
        return
    if match.computers_at is not None and match.computers_at <= at:
        _move_computers(sitting)
    elif match.look_at is None or at < match.look_at:
        return
    elif match.status == "lobby":
        sitting.say("table.over.lobby_idle", time=in_words(lobby_life(match)))
        steps.end_early(sitting)
    elif match.paused:
        sitting.say("table.over.long_pause", time=in_words(LONGEST_PAUSE))
        steps.end_early(sitting)
    elif match.clock and (prompt := sitting.game.prompt(sitting.referee.state)):
        _look_at_clock(sitting, prompt, match.clock)


def repeat_prompt(sitting: Context) -> None:
    """A platform is back from an outage in which its players' moves may have been lost."""
    match = sitting.table.match
    if match is None or match.clock is None or match.paused:
        return
    delivered = sitting.ledger.archive.attendance(sitting.table).delivered
    for seat in people_asked(sitting):
        player = match.players[seat]
        has_seen_it = delivered.get(player.chat, (0, 0))[0] == match.clock.number
        if player.person and player.person.platform == sitting.input.note and has_seen_it:
            _ask_again(sitting)
            return


def _move_computers(sitting: Context) -> None:
    match, game, referee = sitting.match, sitting.game, sitting.referee
    match.computers_at = None
    for seat, player in enumerate(match.players):
        if player.level and _still_asked(sitting, seat):
            match.decisions += 1
            chance = referee.chance().computer(match.decisions)
            move = game.computer_move(sitting.view(seat), seat, player.level, chance)
            steps.act(sitting, Act("move", seat, move))
    if any(player.level and _still_asked(sitting, seat) for seat, player in enumerate(match.players)):
        match.computers_at = sitting.now + sitting.config.bot_delay
    steps.carry_on(sitting)


def _look_at_clock(sitting: Context, prompt: Prompt, clock: Clock) -> None:
    match, at = sitting.match, sitting.input.at
    attendance = sitting.ledger.archive.attendance(sitting.table)
    watches = {seat: _watch(sitting, attendance, prompt, clock, seat) for seat in people_asked(sitting)}
    running = {seat: watch for seat, watch in watches.items() if watch}
    due = {seat: fair for seat, (start, fair) in running.items() if start + clock.length <= at}
    times = marks(match, prompt, clock.length)
    if any(due.values()) and _may_have_just_died(attendance, [running[seat][0] for seat in due], clock):
        match.look_at = sitting.now + _LOOK_AGAIN
    elif any(due.values()):
        # If others are still asked, the next tick judges them.
        match.look_at = sitting.now
        for seat in due:
            if due[seat] and _still_asked(sitting, seat):
                _time_out(sitting, prompt, seat)
        steps.carry_on(sitting)
    elif due:
        _ask_again(sitting)
    elif len(running) < len(watches) and at >= clock.issued + longest_undelivered(match):
        sitting.say("table.over.undelivered")
        steps.end_early(sitting)
    else:
        # A prompt that is delivered from now on needs nothing before its first mark.
        looks = [min(sitting.now + times[0], clock.issued + longest_undelivered(match))]
        looks *= len(running) < len(watches)
        if running:
            start = min(start for start, _ in running.values())
            passed = sum(start + time <= at for time in times)
            if passed > clock.reminders_sent:
                clock.reminders_sent = passed
                left = in_words(start + clock.length - at)
                key = "table.clock.last_chance" if _costs_the_seat(sitting, prompt) else "table.clock.warning"
                sitting.say(key, who=[Seat(seat) for seat in running], time=left)
            looks.append(start + times[passed])
        match.look_at = min(looks, default=None)


def _watch(
    sitting: Context, attendance: DeliveryStatus, prompt: Prompt, clock: Clock, seat: int
) -> tuple[int, bool] | None:
    """When this player's clock started, and whether they could answer for all the time since (T5).

    Nothing hangs on a short, optional prompt, so any chat's clock will do: a dead platform holds nobody up.
    """
    any_chat = prompt.optional and prompt.clock != "turn"
    watches = []
    for chat in sitting.table.chats:
        number, start = attendance.delivered.get(chat.id, (0, 0))
        if number == clock.number and (any_chat or chat.id == sitting.match.players[seat].chat):
            watches.append((start, attendance.up_since.get(chat.platform, start + 1) <= start))
    return min(watches, key=lambda watch: (not watch[1], watch[0]), default=None)


def _may_have_just_died(attendance: DeliveryStatus, starts: list[int], clock: Clock) -> bool:
    """A killed adapter seems up for a few seconds more. It either gives a sign of life, or lapses."""
    return any(seen < max(starts) + clock.length for seen in attendance.last_seen.values())


def _time_out(sitting: Context, prompt: Prompt, seat: int) -> None:
    match = sitting.match
    player = match.players[seat]
    if not prompt.optional:
        player.misses += 1
        if match.slow or player.misses > MISSES_ALLOWED:
            sitting.say("table.clock.disqualified", who=Seat(seat), count=player.misses)
            steps.remove(sitting, seat)
            return
    if prompt.clock == "turn":
        sitting.say("table.clock.missed", who=Seat(seat))
    steps.make_safe_move(sitting, seat)


def _costs_the_seat(sitting: Context, prompt: Prompt) -> bool:
    match = sitting.match
    on_the_edge = all(match.players[seat].misses >= MISSES_ALLOWED for seat in prompt.seats)
    return not prompt.optional and (match.slow or on_the_edge)


def _still_asked(sitting: Context, seat: int) -> bool:
    prompt = sitting.game.prompt(sitting.referee.state)
    return prompt is not None and prompt.number == sitting.match.asked and seat in prompt.seats


def _ask_again(sitting: Context) -> None:
    if prompt := sitting.game.prompt(sitting.referee.state):
        sitting.say("table.clock.again")
        start_clock(sitting, prompt)
