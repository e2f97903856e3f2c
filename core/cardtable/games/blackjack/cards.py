"""B3: there is no deck and there are no suits. Every card is an independent roll of a d13."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from cardtable.plugin import FACE_DOWN, Card

SIDES = 13
ACE = 1
BEST = 21
#: A natural beats any other 21, and a hand that is over loses to any that is not.
NATURAL, OVER = 22, 0
#: B5: two private cards add at least 2 to public cards of this much.
_PLAINLY_OVER = 20

_FACES = dict(enumerate(map(Card, ("A", *map(str, range(2, 11)), "J", "Q", "K")), start=ACE))


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class LoadedDice:
    """Rolls `cards` in order, for a hand whose cards are known."""

    def __init__(self, cards: Iterable[int] = ()) -> None:
        self.cards = list(cards)

    def roll(self, sides: int) -> int:
        return self.cards.pop(0)


def low_total(cards: Iterable[int]) -> int:
    """Faces count 10, and here aces count 1."""
    return sum([min(card, 10) for card in cards])


def best_total(low: int, has_ace: bool) -> int:
    """An ace counts 1 or 11, whichever serves its holder."""
    return low + 10 if has_ace and low + 10 <= BEST else low


def faces(cards: Iterable[int]) -> list[Card]:
    return [_FACES[card] for card in cards]


class Hand(NamedTuple):
    """`hole` is the two private cards. It is empty in the view of anyone who may not see them."""

    hole: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        cards = self.hole + self.hits
        return best_total(low_total(cards), ACE in cards)

    @property
    def strength(self) -> int:
        """The total, `NATURAL` or `OVER`. A natural is an ace and a ten-value card, with no hit."""
        total = self.total
        if total > BEST:
            return OVER
        return NATURAL if total == BEST and not self.hits else total

    @property
    def plainly_over(self) -> bool:
        """Whether everyone can see that it is over 21, from its public cards alone, aces as 1."""
        return low_total(self.hits) >= _PLAINLY_OVER

    @property
    def faces(self) -> list[Card]:
        return (faces(self.hole) or [FACE_DOWN, FACE_DOWN]) + faces(self.hits)

    def face_down(self) -> "Hand":
        return Hand((), self.hits)
