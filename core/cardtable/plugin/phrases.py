"""What a game has to say, before it is put into words.

Rules never build text. They name a catalogue key and give its facts, and the type of each fact
decides how it is shown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Seat:
    """A player, by seat number from 0. Shown as their name."""

    number: int


@dataclass(frozen=True, slots=True)
class Money:
    dollars: int


@dataclass(frozen=True, slots=True)
class Card:
    """A card by its face: "A♠", "10♥", "K" for a card with no suit, "🃏" for a joker, "?" face down."""

    face: str


@dataclass(frozen=True, slots=True)
class Quote:
    """Text that a user wrote. It is cleaned, cut to `limit` characters and never read as markup."""

    text: str
    limit: int = 60


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    facts: Mapping[str, "Fact"]


Fact: TypeAlias = str | int | float | Seat | Money | Card | Quote | Phrase | Sequence["Fact"]

FACE_DOWN = Card("?")


def phrase(key: str, /, **facts: Fact) -> Phrase:
    return Phrase(key, facts)
