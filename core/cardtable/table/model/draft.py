"""What is to be said, while it is still phrases: the same draft serves every language."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.chat import Line
from cardtable.chat.posts import LineKind
from cardtable.plugin import Event, Fact, Scene
from cardtable.plugin.moves import Tone
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.chat import Chat


class Scope(NamedTuple):
    """What a phrase's keys and seats refer to. `said` and `offset` pick among a key's several lines."""

    game: AnyGame | None = None
    names: tuple[str, ...] = ()
    people: tuple[Chat | None, ...] = ()
    voices: tuple[str, ...] = ()
    said: dict[str, int] | None = None
    offset: int = 0


class Text(NamedTuple):
    """Lines to be. Rendering a `public` one moves its keys on to their next lines."""

    words: Fact
    scope: Scope
    kind: LineKind = "news"
    public: bool = False


class Visual(NamedTuple):
    """A picture to be."""

    scene: Scene
    scope: Scope


class Action(NamedTuple):
    """A button to be. Its other fields are those of `Button`."""

    label: Text
    command: str
    turn: int | None = None
    tone: Tone = "plain"
    game: str = ""
    url: str = ""
    app: str = ""


class Draft(NamedTuple):
    """Something for one person, or with `audience` None for every chat at the table.

    `keep` and `new_hand` are those of a game's `Event`. A `short` one is cut to its first line.
    What is `restated` is left out wherever a board or a nudge says it anyway.
    """

    audience: Chat | None
    text: Text
    visual: Visual | None = None
    extras: tuple[Action, ...] = ()
    keep: bool = False
    new_hand: bool = False
    short: bool = False
    restated: bool = False
    #: The game's event that it tells, if any.
    event: Event | None = None


class Footer(NamedTuple):
    """How a post ends: the question, whom it asks, and how to answer."""

    question: Sequence[Text] = ()
    hints: Sequence[Text] = ()
    buttons: tuple[Action, ...] = ()
    asked: Sequence[Chat] = ()
    #: Stands for `question` under a board, which already shows the table.
    brief: Sequence[Text] = ()


class Attachment(NamedTuple):
    """A file to be. `instead` is what to say where files cannot be sent."""

    name: str
    text: str
    instead: Sequence[Text | Line] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    """For the sender alone. A `brief` one goes in the pop-up of a pressed button, where there is one."""

    lines: Sequence[Text | Line]
    footer: Footer = field(default_factory=Footer)
    brief: bool = False
    #: It shows the whole table, so in one of the table's chats it outdates earlier prompts.
    current: bool = False
    visual: Visual | None = None
    file: Attachment | None = None
    #: What a board says of a `current` answer, beyond the table itself.
    remark: Sequence[Text | Line] = ()
    #: It means something only in the chat where it was asked, so it goes to no board or private chat.
    stays: bool = False


class Refused(Exception):
    """The input changes nothing, whatever its handler had done so far, and gets only this answer."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("refused")
        self.answer = answer
