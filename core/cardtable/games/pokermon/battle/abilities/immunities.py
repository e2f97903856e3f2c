"""Abilities that keep a move, a status or a fall in a stat off altogether."""

from collections.abc import Callable
from dataclasses import replace

from cardtable.games.pokermon.battle.abilities.sums import LARGE, adds, flagged, of_type, raises_wind
from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.field import QUAKES
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import MAJOR
from cardtable.games.pokermon.battle.engine.turn import REFLECTING
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_ALONG_THE_GROUND = (*QUAKES, "fissure", "dig")
_KINDLED = replace(adds(LARGE, of_type("Fire")), name="Flash Fire")


def _feeds_on(moves: Callable[[Use], bool], stat: str, stages: int = 1) -> Rule:
    return Rule(blocks=moves, on_block=lambda use: shift(use.target, {stat: stages}))


def _wards(*troubles: str) -> Rule:
    return Rule(wards=lambda _, trouble: trouble in troubles)


def _holds(*stats: str) -> Rule:
    return Rule(holds=lambda _, stat: not stats or stat in stats)


def _flowers(battler: Battler, _: str) -> bool:
    return "Grass" in battler.types


script(
    "levitate",
    Rule(
        about=phrase("battle.about.levitate"),
        traits=("airborne",),
        blocks=lambda use: use.move.id in _ALONG_THE_GROUND and not use.target.is_grounded,
    ),
)
script(
    "flashfire",
    Rule(
        about=phrase("battle.about.flash_fire"),
        blocks=of_type("Fire"),
        on_block=lambda use: use.target.gain(_KINDLED, "kindled"),
    ),
)
script("sapsipper", _feeds_on(of_type("Grass"), "atk"))
script("lightningrod", _feeds_on(of_type("Electric"), "spa"))
script("motordrive", _feeds_on(of_type("Electric"), "spe"))
script("stormdrain", _feeds_on(of_type("Water"), "spa"))
script("wellbakedbody", _feeds_on(of_type("Fire"), "def", 2))
script(
    "windrider",
    replace(
        _feeds_on(flagged("wind"), "atk"), hit=given(raises_wind, lambda use: shift(use.user, {"atk": 1}))
    ),
)
script("soundproof", Rule(blocks=flagged("sound")))
script("bulletproof", Rule(blocks=flagged("bullet")))
script("overcoat", Rule(traits=("sandproof", "hailproof", "sporeproof"), blocks=flagged("powder")))
script("armortail dazzling queenlymajesty", Rule(blocks=lambda use: use.priority > 0))
script("goodasgold", Rule(blocks=lambda use: not use.move.is_attack))
script("wonderguard", Rule(blocks=lambda use: use.move.is_attack and bool(use.type) and use.chart_steps <= 0))
script("magicbounce", REFLECTING)
script("damp", Rule(traits=("damp",)))

script("insomnia vitalspirit sweetveil", _wards("slp", "yawn"))
script("comatose", replace(_wards(*MAJOR, "yawn"), traits=("comatose", "innate", "unbreakable")))
script("limber", _wards("par"))
script("waterveil", _wards("brn"))
script("magmaarmor", _wards("frz"))
script("immunity pastelveil", _wards("psn", "tox"))
script("innerfocus", _wards("flinch", "intimidate"))
script("owntempo", _wards("confusion", "intimidate"))
script("oblivious", _wards("taunt", "intimidate"))
script("aromaveil", _wards("taunt", "torment", "encore", "disable", "healblock", "psychicnoise"))
script("scrappy", replace(_wards("intimidate"), traits=("hits_ghosts",)))
script(
    "flowerveil",
    Rule(
        holds=_flowers,
        wards=lambda battler, trouble: trouble in (*MAJOR, "yawn") and _flowers(battler, trouble),
    ),
)

script("clearbody whitesmoke", _holds())
script("fullmetalbody", replace(_holds(), traits=("unbreakable",)))
script("hypercutter", _holds("atk"))
script("bigpecks", _holds("def"))
script("keeneye illuminate", replace(_holds("accuracy"), traits=("ignores_evasion",)))
script("mindseye", replace(_holds("accuracy"), traits=("ignores_evasion", "hits_ghosts")))
