"""What the host, or an admin of the chat that opened the game, may do."""

from cardtable.plugin import Quote, Refusal
from cardtable.table.context import Context
from cardtable.table.handlers import lobby
from cardtable.table.model import lifecycle
from cardtable.table.model.lengths import LONGEST_PAUSE, in_words
from cardtable.table.play import steps
from cardtable.table.play.timing import start_clock


def has_authority(ctx: Context) -> bool:
    return lobby.is_host(ctx) or (ctx.request.message.admin and ctx.request.chat.id == ctx.match.opened_in)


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
    lobby.unseat(ctx, [seat], "table.kick.kicked")


def pause(ctx: Context, _: str) -> None:
    require_authority(ctx)
    match = ctx.match
    if match.paused or not ctx.playing:
        raise Refusal("table.paused.already" if match.paused else "table.start.not_yet")
    lifecycle.pause(ctx.table, ctx.now + LONGEST_PAUSE)
    ctx.output.say("table.paused.by", who=Quote(ctx.request.sender_name), time=in_words(LONGEST_PAUSE))


def resume(ctx: Context, _: str) -> None:
    require_authority(ctx)
    if not ctx.match.paused:
        raise Refusal("table.paused.not")
    lifecycle.resume(ctx.table)
    ctx.output.say("table.paused.resumed", who=Quote(ctx.request.sender_name))
    if prompt := ctx.running.prompt():
        start_clock(ctx, prompt)


def end(ctx: Context, _: str) -> None:
    require_authority(ctx)
    ctx.output.say(f"table.over.ended.{ctx.match.status}", who=Quote(ctx.request.sender_name))
    steps.end_early(ctx)
