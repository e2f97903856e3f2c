"""What waits in a table's inbox."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardtable.chat import Message
from cardtable.table.model.chat import Chat
from cardtable.table.model.pages import Visit

Kind: TypeAlias = Literal[
    "message",
    "tick",  # A deadline has passed.
    "added",  # The bot was added to `chat`.
    "moved",  # `chat` has a new address.
    "removed",  # The bot was removed from `chat`.
    "reachable",  # The private `chat` is open.
    "unreachable",  # The private `chat` is closed, and `note` says how to mend it.
    "repeat",  # The platform `note` may have lost moves.
    "link",  # `chat` gave the code of the game `note`.
    "unlink",  # `chat` no longer shares the table `note`.
    "end",  # The operator ends the game.
    "forget",  # The user of the private `chat` is to be erased.
    "language",  # `chat` has chosen another language.
    "page",  # Word from the browser page `visit`.
    "sibling",  # The other table of `chat` has news.
    "rewind",  # The store has gone back to an earlier moment.
    "abandon",  # The operator has dropped a game that could not be loaded. `note` has its people's ids.
]


@dataclass(slots=True)
class Input:
    """`chat` is where it came from, which is not the table's own if it was passed on.

    `over` names a limit that a message broke. A `guest` may not open a table: the operator has an
    allow-list, and this is a private chat. `edits` says that the chat's adapter can edit its messages,
    and `popups` that it can answer a button in a pop-up.
    """

    kind: Kind
    chat: Chat | None = None
    message: Message | None = None
    prefix: str = "!"
    note: str = ""
    over: Literal["length", "rate"] | None = None
    guest: bool = False
    at: int = 0
    edits: bool = False
    popups: bool = False
    visit: Visit | None = None

    @property
    def sender(self) -> Chat | None:
        return Chat.of_user(self.chat.platform, self.message.user) if self.chat and self.message else None

    @property
    def origin(self) -> str:
        """The id of `chat`, as the head of a stored input has it."""
        return self.chat.id if self.chat else "-"
