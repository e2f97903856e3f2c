"""What everyone has seen of a player's betting. Strong computer players go by it."""

from collections.abc import Sequence
from typing import NamedTuple

# A stranger is taken to have played so many turns, as an ordinary player would.
_TURNS_ASSUMED, _USUAL_RAISING, _USUAL_FOLDING = 3, 0.25, 0.45


class Habits(NamedTuple):
    checks: int = 0
    calls: int = 0
    raises: int = 0
    folds: int = 0

    def after(self, made: Sequence[str]) -> "Habits":
        """With more moves counted, by their names."""
        return Habits(
            self.checks + made.count("check"),
            self.calls + made.count("call"),
            self.raises + made.count("raise"),
            self.folds + made.count("fold"),
        )

    @property
    def raising(self) -> float:
        """The share of turns on which they raise."""
        return (self.raises + _USUAL_RAISING * _TURNS_ASSUMED) / (sum(self) + _TURNS_ASSUMED)

    @property
    def folding(self) -> float:
        """The share of bets to which they fold."""
        return (self.folds + _USUAL_FOLDING * _TURNS_ASSUMED) / (sum(self) - self.checks + _TURNS_ASSUMED)
