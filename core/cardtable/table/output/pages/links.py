"""The links that lead from a chat to its table's page."""

from cardtable.plugin import Fact, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action
from cardtable.table.model.page_keys import Address, Role, chat_key


def address_of(ctx: Context, chat: Chat, role: Role) -> Address:
    table = ctx.table
    table.page_secret = table.page_secret or ctx.config.draw_secret()
    return Address(chat_key(table.page_secret, chat, role), table.id)


def link_buttons(ctx: Context, chat: Chat) -> tuple[Action, ...]:
    """For the table's message. With the web off there are none."""
    if not ctx.config.web_url:
        return ()
    app = str(address_of(ctx, chat, Role.MEMBER))
    own = Action(ctx.output.text(phrase("table.web.button.open")), "web", app=app)
    if chat.private:
        return (own,)
    return own, Action(ctx.output.text(phrase("table.web.button.watch")), "web", url=_watching(ctx, chat))


def link_line(ctx: Context, chat: Chat) -> Fact:
    """What stands for those buttons on a platform that has no link buttons."""
    if not ctx.config.web_url or chat.private:
        return ()
    return phrase("table.web.watch", url=_watching(ctx, chat))


def _watching(ctx: Context, chat: Chat) -> str:
    return f"{ctx.config.web_url}/#table={address_of(ctx, chat, Role.WATCHER)}"
