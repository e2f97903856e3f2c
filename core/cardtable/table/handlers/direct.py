"""What is special to a private chat."""

from cardtable.plugin import Refusal
from cardtable.table.context import Context, Request
from cardtable.table.handlers import new_game
from cardtable.table.model.inputs import Input
from cardtable.table.records.players import tables_of


def greet(ctx: Context) -> None:
    """A plain `start`, as Telegram sends when the chat is opened. It starts no game elsewhere."""
    others = [table for table in tables_of(ctx.transaction, ctx.request.chat) if table != ctx.table.id]
    for table in others:
        ctx.transaction.notify(table, Input("reachable", ctx.request.chat, note="asked"))
    if others or ctx.table.match:
        ctx.output.answer(ctx.output.lines("table.private.ready"))
    else:
        new_game.offer_games(ctx, "table.offer.hello_private")


def require_private(request: Request, command: str) -> None:
    if not request.chat.private:
        raise Refusal("table.private.only", command=command)
