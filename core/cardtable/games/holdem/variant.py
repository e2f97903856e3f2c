"""All that tells one game of the hold'em family from another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.games.poker.evaluator import card_set, score


@dataclass(frozen=True, slots=True)
class Variant:
    hole_cards: int
    #: Given several players' cards and a board of three to five, the score of each one's best hand.
    scores: Callable[[Sequence[Sequence[int]], Sequence[int]], list[int]]
    pot_limit: bool
    #: Its name in the PHH format.
    phh_code: str


def _any_five(holes: Sequence[Sequence[int]], board: Sequence[int]) -> list[int]:
    shared = card_set(board)
    return [score(shared | card_set(hole)) for hole in holes]


TEXAS = Variant(hole_cards=2, scores=_any_five, pot_limit=False, phh_code="NT")
