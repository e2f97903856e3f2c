"""What a move costs (A9)."""

from fractions import Fraction
from math import ceil

from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import Number
from cardtable.games.pokermon.battle.engine.use import Use

OTHER_MOVES = 7
REPEAT = 4

_FROM_BAP_5 = (3, 4, 5, 6, 7, 7, 8, 8, 9, 10)


def attack_cost(bap: Number) -> int:
    whole = ceil(bap)
    return _FROM_BAP_5[max(0, whole - 5)] if whole <= 14 else ceil(Fraction(2 * whole, 3))


def cost(use: Use) -> int:
    rule = use.move.rule
    if rule.cost:
        base = half_up(rule.cost(use))
    elif use.move.is_attack and not rule.damage:
        base = attack_cost(use.bap * use.usual_hits) - use.stab
    else:
        base = OTHER_MOVES
    return base + REPEAT * use.repeats + sum(rule.toll(use) for rule in use.against if rule.toll)
