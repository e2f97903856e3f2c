"""What everyone has seen of a player's betting. Strong computer players go by it."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable.games.holdem.betting import Action

# A stranger is taken to have played so many turns, as an ordinary player would.
_TURNS_ASSUMED, _USUAL_RAISING, _USUAL_FOLDING = 3, 0.25, 0.45


class Habits(NamedTuple):
    checks: int = 0
    calls: int = 0
    raises: int = 0
    folds: int = 0

    def with_hand(self, actions: Iterable[Action], seat: int) -> "Habits":
        made = [action.name for action in actions if action.seat == seat]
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
