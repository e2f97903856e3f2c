"""What the host, or an admin of the chat that opened the game, may do."""

from cardtable.plugin import Quote, Refusal, Seat
from cardtable.table.context import Context
from cardtable.table.handlers import lobby
from cardtable.table.model import lifecycle
from cardtable.table.model.lengths import LONGEST_PAUSE, in_words
from cardtable.table.play import hosts, seating, steps


def has_authority(ctx: Context) -> bool:
    """The table's own chat counts too, or a guest chat could keep it busy with a game that it opened."""
    chat = ctx.request.chat
    in_charge = chat.id == ctx.match.opened_in or ctx.table.is_home(chat)
    return lobby.is_host(ctx) or (ctx.request.message.admin and in_charge)


def require_authority(ctx: Context) -> None:
    if not has_authority(ctx):
        key = "table.host.elsewhere" if ctx.request.message.admin else "table.host.only"
        raise Refusal(key, host=Quote(ctx.match.host_name))


def kick(ctx: Context, text: str) -> None:
    require_authority(ctx)
    if not ctx.match.players:
        raise Refusal("table.kick.empty")
    seat, _ = ctx.player_finder().find(text)
    player = ctx.match.players[seat]
    if player.gone:
        raise Refusal("table.kick.gone", who=Quote(player.name))
    if player.person:
        ctx.match.bar(player.person)
    seating.unseat(ctx, [seat], "table.kick.kicked")


def hand_over(ctx: Context, text: str) -> None:
    match = ctx.match
    if not text:
        ctx.output.answer(ctx.output.lines("table.host.is", host=Quote(match.host_name)), brief=True)
        return
    require_authority(ctx)
    if not match.players:
        raise Refusal("table.kick.empty")
    seat, _ = ctx.player_finder().find(text)
    player = match.players[seat]
    if player.person is None or player.gone:
        raise Refusal("table.host.unfit", who=Seat(seat))
    if player.person == match.host:
        raise Refusal("table.host.already", who=Seat(seat))
    hosts.appoint(ctx, seat)
    hosts.announce(ctx, seat)
    if not ctx.playing:
        seating.seats_changed(ctx)


def pause(ctx: Context, _: str) -> None:
    require_authority(ctx)
    match = ctx.match
    if match.paused or not ctx.playing:
        raise Refusal("table.paused.already" if match.paused else "table.start.not_yet")
    lifecycle.pause(ctx.table, ctx.now, ctx.now + LONGEST_PAUSE)
    ctx.output.say("table.paused.by", who=Quote(ctx.request.sender_name), time=in_words(LONGEST_PAUSE))


def resume(ctx: Context, _: str) -> None:
    require_authority(ctx)
    if not ctx.match.paused:
        raise Refusal("table.paused.not")
    lifecycle.resume(ctx.table)
    ctx.output.say("table.paused.resumed", who=Quote(ctx.request.sender_name))
    steps.carry_on(ctx, afresh=True)


def end(ctx: Context, _: str) -> None:
    require_authority(ctx)
    early = ctx.playing and not ctx.game.is_cash(ctx.match.options)
    ctx.output.say(
        "table.over.ended.playing" if early else "table.over.ended.lobby", who=Quote(ctx.request.sender_name)
    )
    steps.end_early(ctx)
