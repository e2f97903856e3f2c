"""The forced bets, and how they rise in a tournament (H8)."""

from typing import NamedTuple

_ROUND_TENS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)


class Stakes(NamedTuple):
    small: int
    big: int
    ante: int = 0

    def raised(self) -> "Stakes":
        """The next level: about half as much again, in round numbers and in the same proportions."""
        small = max(self.small + 1, _round_number(1.5 * self.small))
        big = (
            2 * small
            if self.big == 2 * self.small
            else max(small, _round_number(self.big * small / self.small))
        )
        if self.ante in (0, self.big):
            return Stakes(small, big, self.ante and big)
        return Stakes(small, big, max(self.ante, _round_number(self.ante * big / self.big)))


def _round_number(dollars: float) -> int:
    if dollars < 10:
        return int(dollars + 0.5)
    scale: int = 10 ** (len(str(int(dollars))) - 2)
    return scale * min(_ROUND_TENS, key=lambda tens: max(tens * scale / dollars, dollars / (tens * scale)))
