"""What comes of a move: the next state, what is said to whom, and what outlasts the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import JsonValue

from cardtable.plugin.moves import Offer
from cardtable.plugin.page import Playback
from cardtable.plugin.phrases import Fact, Phrase
from cardtable.plugin.scene import Scene

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Event:
    """A line for one seat, or with `audience` None for everyone.

    `flavour` may be dropped under a flood limit. `offers` become buttons that belong to no turn.

    Where a hand is one message that is edited, only the last few events are in view. An event to `keep`
    stays readable, as banter and a battle's report must. `new_hand` marks the first event of a hand.
    """

    audience: int | None
    phrase: Phrase
    flavour: bool = False
    scene: Scene | None = None
    offers: Sequence[Offer] = ()
    keep: bool = False
    new_hand: bool = False
    playback: Playback | None = None


def public(key: str, /, **facts: Fact) -> Event:
    return Event(None, Phrase(key, facts))


def private(seat: int, key: str, /, **facts: Fact) -> Event:
    return Event(seat, Phrase(key, facts))


def flavour(key: str, /, **facts: Fact) -> Event:
    return Event(None, Phrase(key, facts), flavour=True)


@dataclass(frozen=True, slots=True)
class Tally:
    """Adds to a player's statistic in the chat, or with `best` keeps the highest.

    The catalogue's `stat.<name>` shows it, given `count` and `dollars`.
    """

    seat: int
    name: str
    amount: int = 1
    best: bool = False


@dataclass(frozen=True, slots=True)
class Award:
    """Something for `Careers.reward` to add to the record of a seat, or with None of the host."""

    seat: int | None
    prize: Mapping[str, JsonValue]


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    """`recaps` holds one summary, from public facts, for each hand that ended. `history` shows them.

    Awards are announced after the events, or after the first `awards_after` of them.
    """

    state: State
    events: Sequence[Event] = ()
    tallies: Sequence[Tally] = ()
    awards: Sequence[Award] = ()
    recaps: Sequence[Phrase] = ()
    awards_after: int | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a player finished, from 1, and a word for how, such as "won", "broke" or "left"."""

    place: int
    how: str
