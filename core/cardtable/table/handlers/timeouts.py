"""What happens when a deadline passes. A tick is judged by when it was queued, and an early one is idle."""

from typing import NamedTuple

from cardtable.plugin import Prompt, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.lengths import (
    LONGEST_PAUSE,
    MISSES_ALLOWED,
    in_words,
    least_after_outage,
    lobby_life,
    longest_undelivered,
    marks,
    nudge_delay,
)
from cardtable.table.model.outages import turn_end
from cardtable.table.model.state import SECOND, Clock, Match
from cardtable.table.model.transaction import DeliveryStatus
from cardtable.table.play import steps
from cardtable.table.play.timing import awaits_nudge, first_look, start_clock
from cardtable.table.proof.recorder import Act

_LOOK_AGAIN = 100
#: Less time than this is not worth repeating a prompt for.
_WORTH_TELLING = 2 * SECOND


class _Timer(NamedTuple):
    """One player's clock, from the prompt's delivery to their chat until its `end`, with time given back.

    `back_at` is when the latest outage of the turn ended, or 0. Its length may be `unknown`.
    """

    down: bool
    end: int
    back_at: int
    unknown: bool


def tick(ctx: Context) -> None:
    match, at = ctx.table.match, ctx.request.at
    if match is None:
        return
    if match.computers_at is not None and match.computers_at <= at:
        _move_computers(ctx)
    elif match.look_at is None or at < match.look_at:
        return
    elif match.status == "lobby" or match.waiting:
        key = "table.over.nobody_played" if match.waiting else "table.over.lobby_idle"
        ctx.output.say(key, time=in_words(lobby_life(match)))
        steps.end_early(ctx)
    elif match.paused:
        ctx.output.say("table.over.long_pause", time=in_words(LONGEST_PAUSE))
        steps.end_early(ctx)
    elif match.clock and (prompt := ctx.running.prompt()):
        _look_at_clock(ctx, prompt, match.clock)


def repeat_prompt(ctx: Context) -> None:
    """A platform is back from an outage in which its players' moves may have been lost."""
    match, platform = ctx.table.match, ctx.request.input.note
    if match is None or match.clock is None:
        return
    clock, delivery = match.clock, ctx.transaction.reader.attendance(ctx.table)
    began = max((began for began, _ in delivery.outages.get(platform, ())), default=ctx.now)
    for seat in ctx.running.people_asked():
        player = match.players[seat]
        has_seen_it = delivery.delivered.get(player.chat, (0, 0))[0] == clock.number
        if player.person and player.person.platform == platform and has_seen_it and clock.repeated < began:
            timer = _timer(ctx, delivery, clock, seat)
            clock.delay = timer.end - clock.issued - clock.length if timer else clock.delay
            _repeat(ctx, clock)
            return


def excuse(ctx: Context) -> None:
    """The sender's command has failed by our fault, so running out of time must not cost them their seat."""
    match = ctx.table.match
    if match and match.slow and match.clock and (seat := match.seat_of(ctx.request.sender)) is not None:
        match.clock.excused = sorted({*match.clock.excused, seat})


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
    any_chat = prompt.optional and prompt.clock != "turn"
    timers = {seat: _timer(ctx, delivery, clock, seat, any_chat) for seat in ctx.running.people_asked()}
    running = {seat: timer for seat, timer in timers.items() if timer and not timer.down}
    stopped = [timer for timer in timers.values() if timer and timer.down]
    due = {seat: timer for seat, timer in running.items() if timer.end <= at}
    give_up_at = max([clock.issued, *(timer.end for timer in stopped)]) + longest_undelivered(match)
    overtime = at >= clock.issued + clock.length
    if overtime and not clock.restarted and any(timer.unknown for timer in running.values()):
        _start_again(ctx, prompt, clock)
    elif due and _may_have_just_died(delivery, max(timer.end for timer in due.values())):
        lifecycle.watch(ctx.table, ctx.now + _LOOK_AGAIN)
    elif due:
        # If others are still asked, the next tick judges them.
        lifecycle.watch(ctx.table, ctx.now)
        for seat in due:
            if _still_asked(ctx, seat):
                _time_out(ctx, prompt, clock, seat)
        steps.carry_on(ctx)
    elif len(running) < len(timers) and at >= give_up_at:
        ctx.output.say("table.over.undelivered")
        steps.end_early(ctx)
    else:
        looks = _remind(ctx, prompt, clock, running) if running else []
        if len(running) < len(timers):
            # A prompt that is delivered, or a platform that comes back, from now on needs nothing sooner.
            soonest = least_after_outage(match, clock) if stopped else first_look(ctx.table, prompt, clock)
            looks.append(min(ctx.now + soonest, give_up_at))
        if any(_was_held_up(timer, clock, at) for timer in (*running.values(), *stopped)):
            _repeat(ctx, clock)
        lifecycle.watch(ctx.table, min(looks, default=None))


def _timer(
    ctx: Context, delivery: DeliveryStatus, clock: Clock, seat: int, any_chat: bool = False
) -> _Timer | None:
    """None until the prompt is delivered.

    Nothing hangs on a short, optional prompt, so `any_chat` will do: a dead platform holds nobody up.
    """
    timers = []
    for chat in ctx.table.chats:
        number, start = delivery.delivered.get(chat.id, (0, 0))
        if number == clock.number and (any_chat or chat.id == ctx.match.players[seat].chat):
            outages = [outage for outage in delivery.outages.get(chat.platform, ()) if outage[1] > start]
            up_since = delivery.up_since.get(chat.platform)
            unknown = not outages and (up_since or 0) > start
            outages = [(up_since, up_since)] if up_since and unknown else outages
            end = turn_end(start, clock.length, least_after_outage(ctx.match, clock), outages)
            timers.append(_Timer(up_since is None, end, outages[-1][1] if outages else 0, unknown))
    return min(timers, default=None)


def _remind(ctx: Context, prompt: Prompt, clock: Clock, running: dict[int, _Timer]) -> list[int]:
    """Sends the nudge or the reminder that is due, and says when the next ones are."""
    match, at = ctx.match, ctx.request.at
    end = min(timer.end for timer in running.values())
    start, times = end - clock.length, marks(match, prompt, clock.length)
    clock.delay = start - clock.issued
    passed = sum(start + time <= at for time in times)
    if passed > clock.reminders_sent:
        clock.reminders_sent = passed
        key = "table.clock.last_chance" if _costs_the_seat(match, prompt, clock) else "table.clock.warning"
        ctx.output.remind(phrase(key, who=[Seat(seat) for seat in running], time=in_words(end - at)))
    looks = [start + times[passed]]
    if awaits_nudge(ctx.table, prompt, clock):
        clock.nudged = start + nudge_delay(clock.length) <= at
        looks += [] if clock.nudged else [start + nudge_delay(clock.length)]
    if not clock.restarted and any(timer.unknown for timer in running.values()):
        looks.append(clock.issued + clock.length)
    return looks


def _was_held_up(timer: _Timer, clock: Clock, at: int) -> bool:
    """Whether the turn would be over by now but for an outage, of which its player has not been told."""
    if timer.down:
        return timer.end <= at and clock.repeated <= timer.back_at
    overtime = clock.issued + clock.length <= at <= timer.end - _WORTH_TELLING
    return overtime and not clock.repeated and timer.back_at > 0


def _may_have_just_died(delivery: DeliveryStatus, end: int) -> bool:
    """A killed adapter seems up for a few seconds more. It either gives a sign of life, or lapses."""
    return any(seen < end for seen in delivery.last_seen.values())


def _time_out(ctx: Context, prompt: Prompt, clock: Clock, seat: int) -> None:
    match = ctx.match
    player = match.players[seat]
    is_a_miss = not prompt.optional and seat not in clock.excused
    if is_a_miss and not match.allows_away:
        player.misses += 1
        if match.slow or player.misses > MISSES_ALLOWED:
            key = "table.clock.cashed_out" if ctx.game.is_cash(match.options) else "table.clock.disqualified"
            ctx.output.say(key, who=Seat(seat), count=player.misses)
            steps.remove(ctx, seat)
            return
    if prompt.clock == "turn":
        ctx.output.say("table.clock.missed", who=Seat(seat))
    goes_away = is_a_miss and match.allows_away
    if goes_away:
        # Before the safe move, which may end the hand: a cash game must not deal them the next one.
        steps.set_away(ctx, seat, away=True)
    told = len(ctx.output.drafts)
    if _still_asked(ctx, seat):
        steps.make_safe_move(ctx, seat)
    if goes_away and ctx.running.prompt() and not ctx.running.standings()[seat]:
        steps.announce_away(ctx, seat)
        ctx.output.drafts.insert(told + 1, ctx.output.drafts.pop())


def _costs_the_seat(match: Match, prompt: Prompt, clock: Clock) -> bool:
    on_the_edge = all(match.players[seat].misses >= MISSES_ALLOWED for seat in prompt.seats)
    return not (prompt.optional or clock.excused) and (match.slow or on_the_edge)


def _still_asked(ctx: Context, seat: int) -> bool:
    prompt = ctx.running.prompt()
    return prompt is not None and prompt.number == ctx.match.asked and seat in prompt.seats


def _repeat(ctx: Context, clock: Clock) -> None:
    """At the slow pace it alerts nobody, since every idle game would be pinged after each outage."""
    clock.repeated = ctx.now
    ctx.output.announce(phrase("table.clock.carries_on"), restated=ctx.match.slow)
    ctx.output.asks = not ctx.match.slow


def _start_again(ctx: Context, prompt: Prompt, clock: Clock) -> None:
    """Nothing says how long the outage was, so the turn gets a whole new clock, once."""
    ctx.output.say("table.clock.again")
    start_clock(ctx, prompt)
    if ctx.match.clock:
        ctx.match.clock.restarted, ctx.match.clock.excused = True, clock.excused
