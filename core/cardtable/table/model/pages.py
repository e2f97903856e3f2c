"""The browser pages that are open on a table, and what a commit sends to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from cardtable.table.model.chat import Chat

#: The platform of guests, who have no chat app. Its chats get no posts.
WEB = "web"


@dataclass(frozen=True, slots=True)
class Page:
    """One socket. `id` starts with the name of the web process that holds it, and a dot.

    `chat` is the id of the chat whose link opened it. With no `person` it is a watcher's.
    """

    id: str
    language: str = ""
    chat: str = ""
    person: str = ""
    in_view: bool = False

    @property
    def process(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True, slots=True)
class Visit:
    """The page that an input comes from. `key` is from its link, and is spent once a table has checked it."""

    page: Page
    action: Literal["open", "change", "close", "command", "talk"]
    key: str = ""
    #: Its person has just picked the page's language, which becomes their own.
    chooses_language: bool = False


@dataclass(slots=True)
class PageOutput:
    """`frames` holds, by web process, a line for each piece of JSON and the pages that get it.

    `account` holds what a page that opens later is told of the play so far, by language. `stamps` holds,
    by chat, the number of a clock whose prompt has reached its players' pages, and when.
    """

    frames: dict[str, list[str]] = field(default_factory=dict)
    account: list[tuple[str, str]] = field(default_factory=list)
    stamps: dict[str, tuple[int, int]] = field(default_factory=dict)


def in_view(pages: Sequence[Page], person: Chat | None) -> bool:
    """Whether the person is looking at the table in a browser."""
    return person is not None and any(page.in_view and page.person == person.id for page in pages)
