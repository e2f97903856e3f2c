"""ASB's tables, which turn the games' base stats and weights into ranks and classes."""

from bisect import bisect_left
from fractions import Fraction
from functools import cache

_RANK_ENDS = (25, 60, 95, 115, 140, 153, 173, 189, 209)
_HP = (80, 90, 100, 110, 120, 125, 130, 135, 140, 145)
# In hectograms. Class 1 is under 10 kg, classes 2 to 5 include their ends, and 7 to 12 their starts.
_CLASS_ENDS = (99, 250, 500, 1000, 2000, 2749, 3499, 4499, 5999, 7499, 9499)


def rank(base_stat: int) -> int:
    return bisect_left(_RANK_ENDS, base_stat) + 1


def hit_points(base_stat: int) -> int:
    return _HP[rank(base_stat) - 1]


@cache
def bonus(stat_rank: int) -> Fraction | int:
    """1.5 a rank up to rank 6, and 1 a rank from there."""
    if stat_rank > 6:
        return stat_rank + 3
    return Fraction(3 * stat_rank, 2) if stat_rank % 2 else 3 * stat_rank // 2


def weight_class(hectograms: int) -> int:
    return bisect_left(_CLASS_ENDS, hectograms) + 1
