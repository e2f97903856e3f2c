"""Who the host is. The role passes on when its holder goes."""

from cardtable.plugin import Seat
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.records import names_kept
from cardtable.table.records.players import note_presence


def appoint(ctx: Context, seat: int) -> None:
    match = ctx.match
    before, own = match.host, match.seat_of(match.host)
    if before and own is None:
        let_go(ctx, before)
    elif before and own is not None and match.players[own].gone:
        note_presence(ctx.transaction, ctx.table.id, before, "left")
    player = match.players[seat]
    match.host, match.host_name, match.host_left = player.person, player.name, False


def let_go(ctx: Context, person: Chat) -> None:
    """They are neither seated nor the host any more, though a board or the last game may still name them."""
    ctx.match.languages.pop(person.id, None)
    if ctx.table.boards or person.id in ctx.table.names_kept:
        names_kept.keep(ctx.transaction, ctx.table, person)
    else:
        note_presence(ctx.transaction, ctx.table.id, person, None)


def succeed(ctx: Context) -> int | None:
    """If the host has gone, the person who has sat longest takes over. Returns their seat.

    Until there is such a person the old host keeps the role.
    """
    if not ctx.match.host_left:
        return None
    seat = next(iter(people_in(ctx)), None)
    if seat is not None:
        appoint(ctx, seat)
    return seat


def announce(ctx: Context, seat: int | None) -> None:
    if seat is not None:
        ctx.output.say("table.host.new", who=Seat(seat))


def people_in(ctx: Context) -> list[int]:
    """The seats of people who have neither gone nor finished, the longest seated first."""
    players = ctx.match.players
    standings = ctx.running.standings() if ctx.playing else [None] * len(players)
    seats = [n for n, player in enumerate(players) if player.person and not (player.gone or standings[n])]
    return sorted(seats, key=lambda seat: players[seat].entered)
