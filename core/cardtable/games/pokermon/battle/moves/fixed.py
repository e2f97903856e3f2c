"""Attacks that set the damage formula aside."""

from fractions import Fraction

from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.plugin import phrase

script(
    "nightshade dragonrage sonicboom",
    Rule(about=phrase("battle.about.fixed", amount=10), damage=lambda _: 10),
)
script(
    "seismictoss",
    Rule(about=phrase("battle.about.seismic_toss"), damage=lambda use: 7 + use.target.weight_class),
)
script(
    "superfang naturesmadness ruination",
    Rule(about=phrase("battle.about.fifth"), damage=lambda use: Fraction(use.target.hp, 5)),
)
# Half to one and a half times Night Shade, as in the games.
script(
    "psywave",
    Rule(
        about=phrase("battle.about.fixed", amount="5–15"), damage=lambda use: 4 + use.arena.roll("power", 11)
    ),
)
script(
    "endeavor",
    Rule(
        traits=("gamble",),
        works=lambda use: use.user.hp < use.target.hp,
        damage=lambda use: use.target.hp - use.user.hp,
    ),
)
