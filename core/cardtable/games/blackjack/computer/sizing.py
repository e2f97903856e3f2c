"""Turns the wish to raise into a legal move."""

from cardtable.games.betting import Betting
from cardtable.plugin import Move


def raise_by(betting: Betting, seat: int, dollars: int) -> Move:
    """At most what it has and what anyone can call. Where that is no raise, a call or a check."""
    callable_ = max(betting.most(other) for other in betting.in_hand if other != seat)
    total = min(betting.price + max(dollars, 1), betting.most(seat), callable_)
    if total > betting.price:
        return Move("raise", total)
    return Move("call" if betting.owed(seat) else "check")
