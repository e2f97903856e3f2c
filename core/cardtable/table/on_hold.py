"""What a chat is told when no worker can serve its table. It needs neither the table nor its game."""

from collections.abc import Iterable

from cardtable.chat import Post
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import phrase
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import WORDING
from cardtable.table.model.transaction import Outgoing


def hold_notices(chats: Iterable[Chat], language: str) -> list[Outgoing]:
    lines = tuple(Renderer(load_catalogue((WORDING,), language)).lines(phrase("table.hold.notice")))
    return [Outgoing(chat, Post("", lines, language=language)) for chat in chats]
