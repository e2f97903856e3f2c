"""The type chart, in steps: 1 is the games' double damage, and −1 their half."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from cardtable.games.pokermon.battle.showdown import table
from cardtable.plugin import Fact, phrase

TYPELESS = ""

_MULTIPLIERS = [Fraction(text) for text in ("0.3", "0.44", "0.67", "1", "1.5", "2.25", "3.375")]


def every_type() -> tuple[str, ...]:
    return tuple(table("types"))


def type_words(*types: str) -> Fact:
    """Such as "Water/Ice", in the reader's language."""
    if not types or types[0] == TYPELESS:
        return ""
    first, rest = phrase(f"battle.type.{types[0].lower()}"), type_words(*types[1:])
    return phrase("battle.type.both", first=first, rest=rest) if rest else first


@cache
def step(attack: str, defence: str) -> int | None:
    """None is an immunity."""
    found: int | None = table("types")[attack].get(defence, 0) if attack else 0
    return found


def steps(attack: str, defences: Iterable[str]) -> int:
    """The steps against several types, leaving immunities aside."""
    return sum(step(attack, defence) or 0 for defence in defences)


def multiplier(total_steps: int) -> Fraction:
    return _MULTIPLIERS[max(-3, min(3, total_steps)) + 3]
