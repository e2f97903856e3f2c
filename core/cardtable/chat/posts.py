"""Posts: what the service says, in a form that belongs to no platform. An adapter escapes and formats it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cardtable.plugin.moves import Tone
from cardtable.plugin.scene import Gauge, Mood

SpanKind: TypeAlias = Literal[
    "text", "bold", "italic", "code", "command", "name", "mention", "quote", "card", "time"
]
LineKind: TypeAlias = Literal["news", "flavour", "echo", "prompt", "hint"]
Status: TypeAlias = Literal["lobby", "playing", "over"]


class Span(NamedTuple):
    """A run of text, which is never markup.

    A `command` has no prefix: show it in the form that works on the platform. `name`, `mention` and
    `quote` hold users' words. A `mention` should alert `user`, who is on the post's own platform.
    A `time` is the post's `deadline` in words, and may be shown in the reader's own time instead.
    """

    kind: SpanKind
    text: str
    user: str = ""


class Line(NamedTuple):
    """`news` must arrive, and `flavour` may be dropped under a flood limit.

    `echo` repeats what was just typed in this same chat. `prompt` says who is to move, and `hint` gives
    the words to type, which buttons make needless. A later prompt outdates both.
    """

    kind: LineKind
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Button:
    """Pressing it sends `command`, which has no prefix, with `turn` and `game`."""

    label: str
    command: str
    turn: int | None = None
    tone: Tone = "plain"
    #: At most 8 ASCII letters and digits, which tell its game from the chat's other games.
    game: str = field(default="", compare=False)
    #: Where the platform can, the button opens this address, or its Mini App with this parameter, instead.
    url: str = ""
    app: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    """The question that a post asks. `users` are the people asked, on the post's own platform."""

    number: int
    users: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PictureSeat:
    number: int
    name: str
    stack: str
    cards: tuple[str, ...] = ()
    note: str = ""
    mood: Mood = "playing"
    gauge: Gauge | None = None


@dataclass(frozen=True, slots=True)
class PictureRow:
    """A line of a chart. The last `spare` cards are dimmed."""

    label: str
    cards: tuple[str, ...] = ()
    note: str = ""
    spare: int = 0


@dataclass(frozen=True, slots=True)
class Picture:
    """A table with `cards` in the middle, or with no seats a private hand. Seat numbers count from 1."""

    title: str
    seats: tuple[PictureSeat, ...] = ()
    cards: tuple[str, ...] = ()
    caption: str = ""
    language: str = "en"
    #: With these and no seats, it is a chart.
    rows: tuple[PictureRow, ...] = ()


@dataclass(frozen=True, slots=True)
class File:
    """`instead` is what to say where files cannot be sent."""

    name: str
    text: str
    instead: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Live:
    """Makes a post the whole new content of one message, which is known by `key` among its recipient's.

    `show` edits that message, or sends it if there is none. `resend` sends it anew, below the talk, and
    deletes the old one. `close` is its last edit, after which it stays as a record. `delete` removes it.
    """

    key: str
    action: Literal["show", "resend", "close", "delete"] = "show"


@dataclass(frozen=True, slots=True)
class Post:
    """`buttons` answer the prompt, or where there is none are the things to do next. `extras` are
    for people whom the prompt does not ask.

    An `aside` answers only the sender of `reply_to`, and outdates no prompt. With a `prompt` it is a
    menu for that player, which may replace the buttons that they pressed. Any other post with a
    `status` carries all that still stands, and its `reply_to` may be a message of another chat.

    Only an adapter that `edits` gets a post that is `live` or `quiet`. A `quiet` one must notify nobody.
    `deadline` is when the prompt runs out, in seconds since 1970. `language` is that of the lines.
    """

    id: str
    lines: tuple[Line, ...]
    reply_to: str | None = None
    status: Status | None = None
    prompt: Turn | None = None
    buttons: tuple[Button, ...] = ()
    extras: tuple[Button, ...] = ()
    aside: bool = False
    picture: Picture | None = None
    file: File | None = None
    live: Live | None = None
    quiet: bool = False
    deadline: int | None = None
    language: str = "en"
    #: That of its buttons. A chat may hold two games, and neither outdates the other's prompt.
    game: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Recipient:
    """A group `chat`, or a `user` in private. With `popup`, the answer to that user's button press."""

    chat: str | None = None
    user: str | None = None
    popup: bool = False


@dataclass(frozen=True, slots=True)
class Batch:
    """Posts for one recipient, in order. Until it is sent it comes back unchanged, with the same `id`."""

    to: Recipient
    posts: tuple[Post, ...]

    @property
    def id(self) -> str:
        return self.posts[-1].id
