"""Attacks whose BAP depends on weight."""

from fractions import Fraction
from math import ceil

from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_LOW_KICK = (4, 5, 6, 8, 10, 12)


def _by_own_weight(base: int, divisor: str) -> Rule:
    return Rule(
        about=phrase("battle.about.own_weight", base=base, divisor=divisor),
        bap=lambda use: base + ceil(use.user.weight_class / Fraction(divisor)),
    )


def _low_kick(use: Use) -> int:
    weight_class = use.target.weight_class
    return _LOW_KICK[weight_class - 1] if weight_class <= len(_LOW_KICK) else 6 + weight_class


script("tackle", _by_own_weight(3, "2"))
script("bodyslam", _by_own_weight(7, "2.5"))
script("takedown wildcharge", _by_own_weight(7, "1.5"))
script("doubleedge", _by_own_weight(10, "1.5"))
script("headsmash gigaimpact", _by_own_weight(12, "1.5"))
script("bravebird flareblitz woodhammer", _by_own_weight(10, "2"))
script("volttackle", _by_own_weight(11, "2"))
script("psychic", Rule(about=phrase("battle.about.psychic"), bap=lambda use: 6 + use.target.weight_class))
script("lowkick grassknot", Rule(about=phrase("battle.about.low_kick"), bap=_low_kick))
script("heavyslam heatcrash", Rule(bap=lambda use: 2 + 2 * min(5, use.user.weight // use.target.weight)))
