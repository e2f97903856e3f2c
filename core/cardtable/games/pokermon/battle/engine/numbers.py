"""Exact numbers, rounded and written the way that the rules do."""

from cardtable.games.pokermon.battle.engine.rule import Number


def half_up(number: Number) -> int:
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def written(number: Number) -> str:
    return f"{round(float(number), 3):g}".replace("-", "−")


def signed(number: Number) -> str:
    return f"+{written(number)}" if number > 0 else written(number)
