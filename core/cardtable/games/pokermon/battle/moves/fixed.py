"""Attacks that set the damage formula aside."""

from fractions import Fraction

from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, Rule
from cardtable.games.pokermon.battle.engine.use import Use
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


def _half_the_lead(use: Use) -> int:
    """0 if Endeavor fails, as a second one does while its user endures."""
    again = any(
        earlier.move is use.move and earlier.outcome in ("hit", "blocked") for earlier in use.user.history
    )
    return 0 if again and use.has("endures") else max(0, use.target.hp - use.user.hp) // 2


script(
    "endeavor",
    Rule(
        traits=("gamble", "unborrowed"),
        about=phrase("battle.about.endeavor"),
        works=lambda use: _half_the_lead(use) > 0,
        damage=_half_the_lead,
        cost=lambda use: 6 + _half_the_lead(use) / HALF_AGAIN,
    ),
)
