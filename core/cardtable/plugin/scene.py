"""A game's description of a picture. Shared code draws it, outside the worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardtable.plugin.phrases import Card, Fact

Mood: TypeAlias = Literal["playing", "turn", "winner", "folded", "out"]


@dataclass(frozen=True, slots=True)
class Gauge:
    """A labelled bar, such as hit points."""

    label: str
    value: int
    most: int


@dataclass(frozen=True, slots=True)
class SceneSeat:
    """A picture shows `note`. A page draws `bet` and `button` itself, with `status` if there is one."""

    seat: int
    stack: int
    cards: Sequence[Card] = ()
    note: Fact = ""
    mood: Mood = "playing"
    gauge: Gauge | None = None
    bet: int = 0
    button: bool = False
    status: Fact | None = None


@dataclass(frozen=True, slots=True)
class SceneRow:
    """A line of a chart, such as a kind of hand with an example. The last `spare` cards are dimmed."""

    label: Fact
    cards: Sequence[Card] = ()
    note: Fact = ""
    spare: int = 0


@dataclass(frozen=True, slots=True)
class Scene:
    """A table, or with no seats a private hand, whose cards are `cards`, or a chart of `rows`.

    The text beside a scene must say everything that the scene shows.
    """

    title: Fact
    seats: Sequence[SceneSeat] = ()
    cards: Sequence[Card] = ()
    caption: Fact = ""
    rows: Sequence[SceneRow] = ()
    #: All that has been bet in this hand, from the main pot up.
    pots: Sequence[int] = ()
    #: How many places a page draws for `cards`.
    board_size: int = 0
    #: The name of a private hand.
    best: Fact = ""
