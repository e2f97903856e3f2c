"""A group may hold one live game and one slow one. The later of the two opens at its second table."""

from cardtable.plugin import Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.handlers.setup import followers
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Match, Table, second_table_id

#: A second table's turns start here, so that a turn's number alone tells a chat's two games apart.
FIRST_TURN = 500_000


def other_table(ctx: Context) -> Table | None:
    """The chat's other table, as it was last committed."""
    found = ctx.transaction.reader.table(name) if (name := ctx.table.sibling) else None
    return found[0] if found else None


def other_match(ctx: Context) -> Match | None:
    return other.match if (other := other_table(ctx)) else None


def is_available(ctx: Context) -> bool:
    """Whether the sender's chat is a group, and this its own table."""
    return ctx.request.chat.id == ctx.table.id and not ctx.request.chat.private


def pass_on(ctx: Context) -> None:
    table = ctx.table
    table.second, table.second_at = second_table_id(table.id), ctx.now
    ctx.transaction.notify(table.second, Input("sibling", ctx.request.chat))
    ctx.pass_on(table.second)


def require_own_pace(ctx: Context, *, slow: bool) -> None:
    other = other_match(ctx)
    if other and other.slow == slow and (game := ctx.config.games.get(other.game)):
        with ctx.output.refusals_of(game):
            raise Refusal(f"table.busy.{other.status}", title=phrase("title"))


def on_sibling(ctx: Context) -> None:
    """A game has opened or closed at another of the chat's tables, or a command is about to be passed on."""
    table, chat = ctx.table, ctx.request.input.chat
    if chat and table.id == second_table_id(chat.id):
        table.chats = [chat, *(other for other in table.chats if other.id != chat.id)]
        table.turn = max(table.turn, FIRST_TURN)
    other = other_match(ctx)
    if table.match:
        table.match.shares_chat = other is not None
    shared = ctx.transaction.reader.table(table.linked_to) if table.linked_to else None
    if opened := other or (shared[0].match if shared else None):
        followers.call(ctx, opened)
