"""The only source of chance that rules may use. docs/proof.md describes the derivation."""

import hashlib
import hmac
import random
from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

GENERATOR = "hmac-sha256-counter/1"

Item = TypeVar("Item")
Sampler: TypeAlias = random.Random

_RANGE = 1 << 64


def commitment(secret: str) -> str:
    """The SHA-256 that the lobby shows, of the secret's text."""
    return hashlib.sha256(secret.encode()).hexdigest()


def seed_from(secret: str, luck: Iterable[str]) -> bytes:
    return hmac.digest(secret.encode(), "\n".join([GENERATOR, *luck]).encode(), "sha256")


class Stream:
    """A named sequence of draws. `drawn` counts them, and is all that must be kept to go on later."""

    __slots__ = ("_name", "_seed", "drawn")

    def __init__(self, seed: bytes, name: str, drawn: int = 0) -> None:
        self._seed = seed
        self._name = name
        self.drawn = drawn

    def below(self, bound: int) -> int:
        # Draws in the last, partial stretch of the range would favour low numbers.
        fair = _RANGE - _RANGE % bound
        while True:
            block = hmac.digest(self._seed, f"{self._name}:{self.drawn}".encode(), "sha256")
            self.drawn += 1
            number = int.from_bytes(block[:8])
            if number < fair:
                return number % bound

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def deal(self, deck: Sequence[Item], count: int) -> list[Item]:
        """The first `count` cards of a Fisher–Yates shuffle."""
        cards = list(deck)
        for position in range(count):
            other = position + self.below(len(cards) - position)
            cards[position], cards[other] = cards[other], cards[position]
        return cards[:count]

    def sampler(self) -> Sampler:
        """A fast generator for a computer player's guesses. It is not fit to deal cards."""
        return random.Random(self.below(_RANGE))


class Chance:
    """One game's streams. They are apart so that a battle never moves a deal."""

    __slots__ = ("_seed", "battles", "deals")

    def __init__(self, seed: bytes, deals: int = 0, battles: int = 0) -> None:
        self._seed = seed
        self.deals = Stream(seed, "deals", deals)
        self.battles = Stream(seed, "battles", battles)

    def computer(self, decision: int) -> Stream:
        """A stream for one decision, so that what one computer player holds cannot sway the next."""
        return Stream(self._seed, f"computers/{decision}")
