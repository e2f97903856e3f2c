"""Moves that change the field for the round, and moves that the field changes."""

from dataclasses import replace
from fractions import Fraction

from cardtable.games.pokermon.battle.engine.field import (
    ELECTRIC_TERRAIN,
    GRASSY_TERRAIN,
    HAIL,
    MISTY_TERRAIN,
    PSYCHIC_TERRAIN,
    RAIN,
    SAND,
    SCREENS,
    SNOW,
    SUN,
    TERRAIN_TYPES,
    WEATHER_TYPES,
    WINTRY,
    bring_weather,
    spread,
)
from cardtable.games.pokermon.battle.engine.move import Effect, script
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, SURE, Number, Rule, times
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.type_chart import type_words
from cardtable.plugin import Phrase, phrase

_LEAPS = ("bounce", "fly", "flyingpress", "highjumpkick", "jumpkick", "magnetrise", "skydrop")
_OF_A_SIDE = (*SCREENS, "Safeguard", "Mist", "Tailwind", "Lucky Chant")
_SECRET_POWERS = {PSYCHIC_TERRAIN.name: "spe", MISTY_TERRAIN.name: "spa"}


def _brings(weather: Rule, about: Phrase) -> Rule:
    return Rule(about=about, hit=lambda use: bring_weather(use.user, weather))


def _spreads(rule: Rule, slot: str = "") -> Rule:
    return Rule(hit=lambda use: spread(use.user, rule, slot))


def _toggles(room: Rule) -> Rule:
    return Rule(hit=lambda use: _clear(use, room.name) or spread(use.user, room))


def _clear(use: Use, slot: str) -> bool:
    gone = use.arena.field.pop(slot, None)
    if gone:
        use.say("ends", name=gone.name)
        use.arena.field_changed()
    return gone is not None


def _dampens(name: str, move_type: str) -> Rule:
    return _spreads(Rule(name, scale=times(Fraction(1, 3), lambda use: use.type == move_type)))


def _swap_defences(use: Use) -> None:
    usual = use.defence_stat or ("def" if use.is_physical else "spd")
    use.defence_stat = "spd" if usual == "def" else "def"


def _storm_accuracy(use: Use) -> Number:
    if use.arena.weather == RAIN.name:
        return SURE
    return Fraction(50, use.move.accuracy or 50) if use.arena.weather == SUN.name else 1


def _underfoot(use: Use) -> str:
    return use.arena.terrain if use.user.is_grounded else ""


def _secret_power(use: Use) -> None:
    if stat := _SECRET_POWERS.get(use.arena.terrain):
        use.secondaries = (Effect(use.secondaries[0].chance, {stat: -1}),)


def _defog(use: Use) -> None:
    shift(use.target, {"evasion": -1}, by_foe=True)
    use.target.shed(*SCREENS, "Safeguard", "Mist")
    _clear(use, "terrain")


def _change_courts(use: Use) -> None:
    ours, theirs = (
        [side.effects.pop(name) for name in _OF_A_SIDE if name in side.effects]
        for side in (use.user, use.target)
    )
    for side, effects in ((use.user, theirs), (use.target, ours)):
        for effect in effects:
            side.gain(effect)


def _growth(use: Use) -> None:
    if use.arena.weather == SUN.name:
        use.effect = replace(use.effect, stages=dict.fromkeys(use.effect.stages, 2))


_WATER, _FIRE = type_words("Water"), type_words("Fire")
script("raindance", _brings(RAIN, phrase("battle.about.weather", strong=_WATER, weak=_FIRE)))
script("sunnyday", _brings(SUN, phrase("battle.about.weather", strong=_FIRE, weak=_WATER)))
script(
    "sandstorm",
    _brings(SAND, phrase("battle.about.storm", types=tuple(map(type_words, ("Rock", "Ground", "Steel"))))),
)
script("hail", _brings(HAIL, phrase("battle.about.storm", types=type_words("Ice"))))
script("snowscape chillyreception", _brings(SNOW, phrase("battle.about.snow")))
script("electricterrain", _spreads(ELECTRIC_TERRAIN, "terrain"))
script("psychicterrain", _spreads(PSYCHIC_TERRAIN, "terrain"))
script("mistyterrain", _spreads(MISTY_TERRAIN, "terrain"))
script(
    "grassyterrain", replace(_spreads(GRASSY_TERRAIN, "terrain"), about=phrase("battle.about.grassy_terrain"))
)
script("trickroom", _toggles(Rule("Trick Room", traits=("reverses_speed",))))
script("wonderroom", _toggles(Rule("Wonder Room", prepare=_swap_defences)))
script(
    "gravity",
    _spreads(
        Rule(
            "Gravity",
            traits=("grounded",),
            accuracy=lambda _: Fraction(5, 3),
            forbids=lambda use: use.move.id in _LEAPS,
        )
    ),
)
script("mudsport", _dampens("Mud Sport", "Electric"))
script("watersport", _dampens("Water Sport", "Fire"))
script("defog", Rule(hit=_defog))
script("courtchange", Rule(hit=_change_courts))

script("thunder hurricane", Rule(accuracy=_storm_accuracy))
script(
    "bleakwindstorm sandsearstorm wildboltstorm",
    Rule(accuracy=times(SURE, lambda use: use.arena.weather == RAIN.name)),
)
script("blizzard", Rule(accuracy=times(SURE, lambda use: use.arena.weather in WINTRY)))
script(
    "weatherball",
    Rule(
        type=lambda use: WEATHER_TYPES.get(use.arena.weather), scale=times(2, lambda use: use.arena.weather)
    ),
)
# It gains 3 in the sun, which takes 3 from every Water move.
script(
    "hydrosteam",
    Rule(about=phrase("battle.about.hydro_steam"), bonus=lambda use: 6 * (use.arena.weather == SUN.name)),
)
script("growth", Rule(prepare=_growth))

script("terrainpulse", Rule(type=lambda use: TERRAIN_TYPES.get(_underfoot(use)), scale=times(2, _underfoot)))
script("expandingforce", Rule(scale=times(HALF_AGAIN, lambda use: _underfoot(use) == PSYCHIC_TERRAIN.name)))
script("psyblade", Rule(scale=times(HALF_AGAIN, lambda use: use.arena.terrain == ELECTRIC_TERRAIN.name)))
script(
    "risingvoltage",
    Rule(scale=times(2, lambda use: use.arena.terrain == ELECTRIC_TERRAIN.name and use.target.is_grounded)),
)
script("icespinner", Rule(hit=lambda use: _clear(use, "terrain")))
script("grassyglide", Rule(priority=lambda use: _underfoot(use) == GRASSY_TERRAIN.name))
script(
    "steelroller",
    Rule(traits=("once",), works=lambda use: bool(use.arena.terrain), hit=lambda use: _clear(use, "terrain")),
)
script("secretpower", Rule(prepare=_secret_power))
script("camouflage", Rule(hit=lambda use: use.user.become(TERRAIN_TYPES.get(use.arena.terrain, "Normal"))))
