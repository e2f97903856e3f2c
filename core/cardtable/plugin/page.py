"""Optional detail that a game may supply for the table in a browser. A chat shows none of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardtable.plugin.phrases import Fact


@dataclass(frozen=True, slots=True)
class AmountRange:
    """`command` takes any amount from `least` to `most`, for which the page shows a slider.

    `label` is the catalogue key of the button's words, given `total`. Other offers of the same command
    are shown as the usual sizes.
    """

    command: str
    label: str
    least: int
    most: int
    step: int = 1


@dataclass(frozen=True, slots=True)
class Pick:
    """One entry of a menu. `text` is how it is typed, and `score` a figure to sort by, such as damage."""

    text: str
    label: Fact
    detail: Fact = ""
    score: int | None = None


@dataclass(frozen=True, slots=True)
class Condition:
    """`text` is how it is typed. A `{}` in it stands for one of `values`, or for a number within `bounds`."""

    text: str
    label: Fact
    values: Sequence[Pick] = ()
    bounds: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Picker:
    """A move that is built from menus: `command`, then `count` of `picks` with `joint` between them.

    Up to `most_rules` rules may follow, each typed as `rule`, with up to `most_conditions` of
    `conditions` that have `condition_joint` between them.
    """

    command: str
    title: Fact
    count: int
    picks: Sequence[Pick]
    joint: str = " ~ "
    conditions: Sequence[Condition] = ()
    most_rules: int = 0
    most_conditions: int = 2
    rule: str = "; if {conditions} then {pick}"
    condition_joint: str = " and "


@dataclass(frozen=True, slots=True)
class Beat:
    """One step of something that is played back, with the value of each seat's gauge after it."""

    words: Fact
    gauges: Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Contender:
    """A seat and its gauge, as they stand before the first beat."""

    seat: int
    label: str
    value: int
    most: int


@dataclass(frozen=True, slots=True)
class Playback:
    """A contest, such as a battle, to be shown step by step."""

    contenders: Sequence[Contender]
    beats: Sequence[Beat]
