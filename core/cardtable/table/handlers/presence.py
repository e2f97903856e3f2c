"""Stepping away from a live game, and coming back."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.plugin import Refusal
from cardtable.table.context import Context
from cardtable.table.play import steps


def sit_out(ctx: Context, _: str) -> None:
    seat = _require_seat(ctx)
    if not ctx.match.allows_away:
        raise Refusal("table.away.slow" if ctx.match.slow else "table.away.off")
    if ctx.match.players[seat].away:
        raise Refusal("table.away.already")
    steps.announce_away(ctx, seat)
    steps.set_away(ctx, seat, away=True)
    steps.carry_on(ctx)


def come_back(ctx: Context, _: str) -> None:
    seat = _require_seat(ctx)
    if not ctx.match.players[seat].away:
        raise Refusal("table.away.not")
    steps.set_away(ctx, seat, away=False)
    steps.carry_on(ctx)


@contextmanager
def back_even_if_refused(ctx: Context) -> Iterator[None]:
    """Surrounds a move. An away player's is nearly always too late, and still shows that they are here."""
    try:
        yield
    except Refusal as refusal:
        seat = ctx.match.seat_of(ctx.request.sender) if ctx.playing else None
        if seat is None or not ctx.match.players[seat].away or refusal.offers:
            raise
        answer, turn = ctx.output.refusal(refusal), ctx.table.turn
        come_back(ctx, "")
        # Their return may have set the game going, and the refusal would then speak of a turn that is past.
        moved_on = ctx.table.turn != turn
        ctx.output.reply = ctx.output.refusal(Refusal("table.away.not_played")) if moved_on else answer


def _require_seat(ctx: Context) -> int:
    seat = ctx.match.seat_of(ctx.request.sender)
    if not ctx.playing:
        raise Refusal("table.start.not_yet")
    if seat is None:
        raise Refusal("table.leave.no_seat")
    if ctx.match.players[seat].gone or ctx.running.standings()[seat]:
        raise Refusal("table.away.out")
    return seat
