"""Exact numbers, rounded and written the way that the rules do."""

from cardtable.games.pokermon.battle.engine.rule import Number


class Ratio:
    """An exact running total. It is never reduced, which makes it several times as fast as a `Fraction`."""

    __slots__ = ("denominator", "numerator")

    def __init__(self, start: Number) -> None:
        self.numerator, self.denominator = start.as_integer_ratio()

    def times(self, factor: Number) -> "Ratio":
        above, below = factor.as_integer_ratio()
        self.numerator *= above
        self.denominator *= below
        return self

    def plus(self, amount: Number) -> "Ratio":
        above, below = amount.as_integer_ratio()
        self.numerator = self.numerator * below + above * self.denominator
        self.denominator *= below
        return self


def half_up(number: Number | Ratio) -> int:
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def written(number: Number) -> str:
    return f"{round(float(number), 3):g}".replace("-", "−")


def signed(number: Number) -> str:
    return f"+{written(number)}" if number > 0 else written(number)
