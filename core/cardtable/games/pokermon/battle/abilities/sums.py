"""Abilities that multiply in the games, and here add to the sum or take from it."""

from collections.abc import Callable

from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.use import Use

#: For a change of up to 30% in the games, and for a greater one.
SMALL, LARGE = 2, 3


def adds(amount: int, when: Callable[[Use], object]) -> Rule:
    return Rule(bonus=lambda use: amount * bool(when(use)))


def takes(amount: int, when: Callable[[Use], object]) -> Rule:
    return Rule(armour=lambda use: amount * bool(when(use)))


def of_type(*types: str) -> Callable[[Use], bool]:
    return lambda use: use.type in types


def flagged(flag: str) -> Callable[[Use], bool]:
    return lambda use: flag in use.flags


def raises_wind(use: Use) -> bool:
    return use.move.id == "tailwind"
