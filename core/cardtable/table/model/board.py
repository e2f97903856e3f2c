"""What is stored of the messages that are edited in place: each chat's board, and the nudges that stand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.chat import Line
from cardtable.table.model.chat import Chat


class Note(NamedTuple):
    """Something that happened in the hand, in the chat's language. A `kept` one stays to the hand's end."""

    lines: tuple[Line, ...]
    kept: bool = False


@dataclass(slots=True)
class Board:
    """One chat's message for the lobby or the hand: the one with this `number` in the game with that tag."""

    game: str
    number: int
    #: What heads the message once it is a record.
    title: tuple[Line, ...] = ()
    notes: list[Note] = field(default_factory=list)
    #: The game's count of finished hands when the message was begun, or None for a lobby's.
    hand: int | None = None
    #: Whether the game marked the hand's first event. If not, a new message starts when `hand` is outdated.
    marked: bool = False
    #: The answer to someone's refused command, and until when it outlasts other players' moves.
    remark: tuple[Line, ...] = ()
    remark_for: str = ""
    remark_until: int = 0
    #: Commands typed below it since it was last sent, and how many messages the hand has taken.
    buried: int = 0
    messages: int = 1

    @property
    def key(self) -> str:
        """That of `Live`."""
        return f"{self.game}-{self.number}"


@dataclass(frozen=True, slots=True)
class Nudge:
    """A message in `to` that asks `person` for a move, until the turn passes."""

    key: str
    to: Chat
    person: str
