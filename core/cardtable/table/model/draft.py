"""What is said in answer to one input, before it is addressed to chats."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtable.chat import Button, File, Line, Picture
from cardtable.table.model.chat import Chat
from cardtable.table.model.state import Player


@dataclass(frozen=True, slots=True)
class Footer:
    """How a post ends: the question, whom it asks, and how to answer."""

    question: Sequence[Line] = ()
    hints: Sequence[Line] = ()
    buttons: tuple[Button, ...] = ()
    asked: Sequence[Chat] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    """For the sender alone. A `brief` one goes in the pop-up of a pressed button, where there is one."""

    lines: Sequence[Line]
    closing: Footer = field(default_factory=Footer)
    brief: bool = False
    #: It shows the whole table, so in one of the table's chats it outdates earlier prompts.
    current: bool = False
    picture: Picture | None = None
    file: File | None = None


@dataclass(slots=True)
class Draft:
    """A line's or a picture's audience is a person, or None for everyone."""

    lines: list[tuple[Chat | None, Line]] = field(default_factory=list)
    pictures: dict[Chat | None, Picture] = field(default_factory=dict)
    extras: list[tuple[Chat | None, Button]] = field(default_factory=list)
    answer: Answer | None = None
    #: The players that mentions refer to. They outlast the match that has just ended.
    players: Sequence[Player] = ()
    #: Set when the prompt must be posted even with no news.
    asks: bool = False
    starts_clock: bool = False
    #: Set when the match has just ended.
    farewell: Footer | None = None
    #: Set when another table will answer instead.
    passed_on: bool = False
