"""Inputs that nobody typed: word from an adapter, another table or the operator."""

from cardtable.plugin import Seat, phrase
from cardtable.table.context import Context
from cardtable.table.handlers import followers, links, new_game
from cardtable.table.model.draft import Answer
from cardtable.table.model.inputs import Input
from cardtable.table.output.posts import post_remark
from cardtable.table.output.prompts import standing_footer
from cardtable.table.play import steps
from cardtable.table.records.players import tables_of


def added(ctx: Context) -> None:
    if ctx.table.match is None and ctx.table.linked_to is None:
        new_game.offer_games(ctx, "table.offer.hello")


def moved(ctx: Context) -> None:
    """The prompt and its buttons stayed behind at the old address."""
    if ctx.table.second:
        ctx.transaction.notify(ctx.table.second, Input("sibling", ctx.request.chat))
        ctx.transaction.notify(ctx.table.second, ctx.request.input)
    if ctx.table.linked_to:
        ctx.pass_on(ctx.table.linked_to)
    elif ctx.table.match and ctx.table.has_chat(ctx.request.chat):
        lines = ctx.output.lines("table.status.moved", title=phrase("title"))
        ctx.output.reply = Answer(lines, standing_footer(ctx, public=False), current=True)


def removed(ctx: Context) -> None:
    table = ctx.table
    followers.drop_all(ctx)
    if table.second:
        ctx.transaction.notify(table.second, ctx.request.input)
    if table.linked_to:
        ctx.transaction.notify(table.linked_to, Input("unlink", ctx.request.chat, note=table.linked_to))
        table.linked_to = None
    links.lose_chats(ctx, [ctx.request.chat])


def reachable(ctx: Context) -> None:
    """With a `note` they asked for their cards. Otherwise they get them only if some went astray."""
    person, match = ctx.request.chat, ctx.table.match
    if person.id == ctx.table.id:
        for table in tables_of(ctx.transaction, person):
            if table != person.id:
                ctx.transaction.notify(table, ctx.request.input)
    elif match and (seat := match.seat_of(person)) is not None:
        player = match.players[seat]
        if ctx.playing and (player.unreachable or ctx.request.input.note):
            ctx.output.whisper(person, *ctx.running.hand(seat))
        elif player.unreachable:
            ctx.output.whisper(person, phrase("table.join.welcome", title=phrase("title")))
        ctx.output.redraw = player.unreachable
        player.unreachable = player.advised = False


def unreachable(ctx: Context) -> None:
    match = ctx.table.match
    if (
        match is None
        or (seat := match.seat_of(ctx.request.chat)) is None
        or ctx.table.has_chat(ctx.request.chat)
    ):
        return
    player = match.players[seat]
    was_known, player.unreachable = player.unreachable, True
    if ctx.table.has_board(ctx.request.chat.platform):
        player.advice, ctx.output.redraw = ctx.request.input.note, not was_known
    elif not player.advised and not player.gone:
        player.advised = True
        lines = ctx.output.lines("table.private.unreachable", who=Seat(seat), advice=ctx.request.input.note)
        post_remark(ctx, player.chat, lines)


def end(ctx: Context) -> None:
    if ctx.table.match:
        ctx.output.say("table.over.operator")
        steps.end_early(ctx)
