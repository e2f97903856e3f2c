"""Abilities that bring weather or terrain, or thrive in it."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from cardtable.games.pokermon.battle.abilities.sums import LARGE, SMALL, adds, takes
from cardtable.games.pokermon.battle.engine import field
from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import BATTLE_STATS, Battler
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, Rule, Trait, given, times
from cardtable.games.pokermon.battle.engine.status import LINGERING, MAJOR
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

Setting = Callable[[Battler], bool]


def _during(*kinds: Rule) -> Setting:
    names = {kind.name for kind in kinds}
    return lambda battler: battler.arena.weather in names or battler.arena.terrain in names


_sun, _rain, _sand = _during(field.SUN), _during(field.RAIN), _during(field.SAND)
_winter, _electric = _during(field.HAIL, field.SNOW), _during(field.ELECTRIC_TERRAIN)


def _brings(weather: Rule) -> Callable[[Battler], None]:
    return lambda battler: field.bring_weather(battler, weather)


def _lays(terrain: Rule) -> Callable[[Battler], object]:
    return lambda battler: field.spread(battler, terrain, "terrain")


def _cloak(setting: Setting, proof: Trait) -> Rule:
    return Rule(traits=(proof,), evasion=times(Fraction(4, 5), lambda use: setting(use.target)))


def _paradox(setting: Setting) -> Rule:
    def boosted(battler: Battler) -> str:
        return max(BATTLE_STATS, key=battler.species.base_stats.__getitem__) if setting(battler) else ""

    def in_use(use: Use, battler: Battler, physical: str, special: str) -> int:
        return SMALL * (boosted(battler) == (physical if use.is_physical else special))

    return Rule(
        traits=("unbreakable",),
        bonus=lambda use: in_use(use, use.user, "atk", "spa"),
        armour=lambda use: in_use(use, use.target, "def", "spd"),
        speed=times(HALF_AGAIN, lambda battler: boosted(battler) == "spe"),
    )


script("drought", Rule(enter=_brings(field.SUN)))
script("drizzle", Rule(enter=_brings(field.RAIN)))
script("sandstream", Rule(enter=_brings(field.SAND)))
script("snowwarning", Rule(enter=_brings(field.SNOW)))
script("sandspit", Rule(struck=lambda use: field.bring_weather(use.target, field.SAND)))
script("electricsurge", Rule(enter=_lays(field.ELECTRIC_TERRAIN)))
script("psychicsurge", Rule(enter=_lays(field.PSYCHIC_TERRAIN)))
script("mistysurge", Rule(enter=_lays(field.MISTY_TERRAIN)))
script("airlock cloudnine", Rule(traits=("calms_weather",)))

script("chlorophyll", Rule(speed=times(2, _sun)))
script("swiftswim", Rule(speed=times(2, _rain)))
script("sandrush", Rule(traits=("sandproof",), speed=times(2, _sand)))
script("slushrush", Rule(speed=times(2, _winter)))
script("surgesurfer", Rule(speed=times(2, _electric)))
script("sandveil", _cloak(_sand, "sandproof"))
script("snowcloak", _cloak(_winter, "hailproof"))
script("leafguard", Rule(wards=lambda battler, trouble: trouble in (*MAJOR, "yawn") and _sun(battler)))
script(
    "grasspelt", takes(LARGE, lambda use: use.is_physical and use.arena.terrain == field.GRASSY_TERRAIN.name)
)
script("protosynthesis", _paradox(_sun))
script("quarkdrive", _paradox(_electric))
script(
    "sandforce",
    replace(
        adds(SMALL, lambda use: use.type in ("Rock", "Ground", "Steel") and _sand(use.user)),
        traits=("sandproof",),
    ),
)
script(
    "solarpower",
    replace(
        adds(LARGE, lambda use: use.is_special and _sun(use.user)),
        about=phrase("battle.about.solar_power"),
        end=given(_sun, lambda battler: battler.suffer(LINGERING, scores=False)),
    ),
)
script(
    "flowergift",
    replace(
        adds(LARGE, lambda use: use.is_physical and _sun(use.user)),
        armour=lambda use: LARGE * (use.is_special and _sun(use.target)),
    ),
)
script(
    "orichalcumpulse",
    replace(adds(LARGE, lambda use: use.is_physical and _sun(use.user)), enter=_brings(field.SUN)),
)
script(
    "hadronengine",
    replace(
        adds(LARGE, lambda use: use.is_special and _electric(use.user)), enter=_lays(field.ELECTRIC_TERRAIN)
    ),
)
