"""Turns a computer player's intention into a legal bet."""

from cardtable.games.betting import Betting
from cardtable.plugin import Move


def stay_in(betting: Betting, seat: int) -> Move:
    return Move("check" if betting.can_check(seat) else "call")


def raise_by(betting: Betting, seat: int, pots: float) -> Move:
    """Raises by about that part of the pot, in whole small blinds, and all in if little would be left."""
    most = betting.most(seat)
    if most <= betting.price or not any(betting.can_bet(other) for other in betting.in_hand if other != seat):
        return stay_in(betting, seat)
    step = max(1, betting.least_bet // 2)
    wanted = betting.price + round(pots * (betting.pot + betting.owed(seat)) / step) * step
    total = max(wanted, betting.least_raise(seat))
    return Move("raise", most if total > 0.75 * most else total)
