"""What happens when a deadline passes. A tick is judged by when it was queued, and an early one is idle."""

from cardtable.plugin import Prompt, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.lengths import (
    LONGEST_PAUSE,
    MISSES_ALLOWED,
    in_words,
    lobby_life,
    longest_undelivered,
    marks,
    nudge_delay,
)
from cardtable.table.model.state import Clock, Match
from cardtable.table.model.transaction import DeliveryStatus
from cardtable.table.play import steps
from cardtable.table.play.timing import awaits_nudge, first_look, start_clock
from cardtable.table.proof.recorder import Act

_LOOK_AGAIN = 100


def tick(ctx: Context) -> None:
    match, at = ctx.table.match, ctx.request.at
    if match is None:
        return
    if match.computers_at is not None and match.computers_at <= at:
        _move_computers(ctx)
    elif match.look_at is None or at < match.look_at:
        return
    elif match.status == "lobby":
        ctx.output.say("table.over.lobby_idle", time=in_words(lobby_life(match)))
        steps.end_early(ctx)
    elif match.paused:
        ctx.output.say("table.over.long_pause", time=in_words(LONGEST_PAUSE))
        steps.end_early(ctx)
    elif match.clock and (prompt := ctx.running.prompt()):
        _look_at_clock(ctx, prompt, match.clock)


def repeat_prompt(ctx: Context) -> None:
    """A platform is back from an outage in which its players' moves may have been lost."""
    match = ctx.table.match
    if match is None or match.clock is None or match.paused:
        return
    delivered = ctx.transaction.reader.attendance(ctx.table).delivered
    for seat in ctx.running.people_asked():
        player = match.players[seat]
        has_seen_it = delivered.get(player.chat, (0, 0))[0] == match.clock.number
        if player.person and player.person.platform == ctx.request.input.note and has_seen_it:
            _ask_again(ctx)
            return


def _move_computers(ctx: Context) -> None:
    match, game, running = ctx.match, ctx.game, ctx.running
    lifecycle.await_computers(ctx.table, None)
    for seat, player in enumerate(match.players):
        if player.level and _still_asked(ctx, seat):
            match.decisions += 1
            chance = running.chance().computer(match.decisions)
            move = game.computer_move(ctx.running.view(seat), seat, player.level, chance)
            steps.act(ctx, Act("move", seat, move))
    if any(player.level and _still_asked(ctx, seat) for seat, player in enumerate(match.players)):
        lifecycle.await_computers(ctx.table, ctx.now + ctx.config.bot_delay)
    steps.carry_on(ctx)


def _look_at_clock(ctx: Context, prompt: Prompt, clock: Clock) -> None:
    match, at = ctx.match, ctx.request.at
    delivery = ctx.transaction.reader.attendance(ctx.table)
    watches = {seat: _watch(ctx, delivery, prompt, clock, seat) for seat in ctx.running.people_asked()}
    running = {seat: watch for seat, watch in watches.items() if watch}
    due = {seat: fair for seat, (start, fair) in running.items() if start + clock.length <= at}
    times = marks(match, prompt, clock.length)
    if any(due.values()) and _may_have_just_died(delivery, [running[seat][0] for seat in due], clock):
        lifecycle.watch(ctx.table, ctx.now + _LOOK_AGAIN)
    elif any(due.values()):
        # If others are still asked, the next tick judges them.
        lifecycle.watch(ctx.table, ctx.now)
        for seat in due:
            if due[seat] and _still_asked(ctx, seat):
                _time_out(ctx, prompt, seat)
        steps.carry_on(ctx)
    elif due:
        _ask_again(ctx)
    elif len(running) < len(watches) and at >= clock.issued + longest_undelivered(match):
        ctx.output.say("table.over.undelivered")
        steps.end_early(ctx)
    else:
        # A prompt that is delivered from now on needs nothing before its first look.
        looks = [
            min(ctx.now + first_look(ctx.table, prompt, clock), clock.issued + longest_undelivered(match))
        ]
        looks *= len(running) < len(watches)
        if running:
            start = min(start for start, _ in running.values())
            passed = sum(start + time <= at for time in times)
            if passed > clock.reminders_sent:
                clock.reminders_sent = passed
                left = in_words(start + clock.length - at)
                key = "table.clock.last_chance" if _costs_the_seat(match, prompt) else "table.clock.warning"
                ctx.output.remind(phrase(key, who=[Seat(seat) for seat in running], time=left))
            looks.append(start + times[passed])
            if awaits_nudge(ctx.table, prompt, clock):
                clock.nudged = start + nudge_delay(clock.length) <= at
                looks += [] if clock.nudged else [start + nudge_delay(clock.length)]
        lifecycle.watch(ctx.table, min(looks, default=None))


def _watch(
    ctx: Context, delivery: DeliveryStatus, prompt: Prompt, clock: Clock, seat: int
) -> tuple[int, bool] | None:
    """When this player's clock started, and whether they could answer for all the time since (T5).

    Nothing hangs on a short, optional prompt, so any chat's clock will do: a dead platform holds nobody up.
    """
    any_chat = prompt.optional and prompt.clock != "turn"
    watches = []
    for chat in ctx.table.chats:
        number, start = delivery.delivered.get(chat.id, (0, 0))
        if number == clock.number and (any_chat or chat.id == ctx.match.players[seat].chat):
            watches.append((start, delivery.up_since.get(chat.platform, start + 1) <= start))
    return min(watches, key=lambda watch: (not watch[1], watch[0]), default=None)


def _may_have_just_died(delivery: DeliveryStatus, starts: list[int], clock: Clock) -> bool:
    """A killed adapter seems up for a few seconds more. It either gives a sign of life, or lapses."""
    return any(seen < max(starts) + clock.length for seen in delivery.last_seen.values())


def _time_out(ctx: Context, prompt: Prompt, seat: int) -> None:
    match = ctx.match
    player = match.players[seat]
    if not prompt.optional:
        player.misses += 1
        if match.slow or player.misses > MISSES_ALLOWED:
            ctx.output.say("table.clock.disqualified", who=Seat(seat), count=player.misses)
            steps.remove(ctx, seat)
            return
    if prompt.clock == "turn":
        ctx.output.say("table.clock.missed", who=Seat(seat))
    steps.make_safe_move(ctx, seat)


def _costs_the_seat(match: Match, prompt: Prompt) -> bool:
    on_the_edge = all(match.players[seat].misses >= MISSES_ALLOWED for seat in prompt.seats)
    return not prompt.optional and (match.slow or on_the_edge)


def _still_asked(ctx: Context, seat: int) -> bool:
    prompt = ctx.running.prompt()
    return prompt is not None and prompt.number == ctx.match.asked and seat in prompt.seats


def _ask_again(ctx: Context) -> None:
    if prompt := ctx.running.prompt():
        ctx.output.say("table.clock.again")
        start_clock(ctx, prompt)
