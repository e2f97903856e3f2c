"""Abilities that change their owner's form. They are innate: nothing copies them or takes them away."""

from collections.abc import Callable
from dataclasses import replace

from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.field import SAND, TERRAIN_TYPES, WEATHER_TYPES, WINTRY
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.stages import shift
from cardtable.games.pokermon.battle.engine.status import MAJOR, QUARTER, inflict
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_INNATE = Rule(traits=("innate",))
_BUSTED = Rule("Busted")


def _by_health(form: Callable[[Battler], str]) -> Rule:
    def change(battler: Battler) -> None:
        battler.take_form(form(battler))

    return replace(_INNATE, enter=change, end=change)


def _zen(battler: Battler) -> str:
    if 2 * battler.hp > battler.max_hp:
        return ""
    return "darmanitangalarzen" if battler.species.id == "darmanitangalar" else "darmanitanzen"


def _blends_in(kind: Callable[[Battler], str | None]) -> Rule:
    def blend(battler: Battler) -> None:
        found = kind(battler)
        battler.become(*((found,) if found else battler.species.types))

    return replace(_INNATE, adapts=blend)


def _disguise(use: Use) -> bool:
    if _BUSTED.name in use.target.effects:
        return False
    use.target.gain(_BUSTED, "")
    use.target.say("absorbs", name="Disguise")
    return True


def _ice_face(use: Use) -> bool:
    if use.target.form or not use.is_physical:
        return False
    use.target.say("absorbs", name="Ice Face")
    use.target.take_form("eiscuenoice")
    return True


def _spit(use: Use) -> None:
    del use.target.effects[_GULPED.name]
    use.user.suffer(QUARTER, scores=True)
    if 2 * use.target.hp > use.target.max_hp:
        shift(use.user, {"def": -1}, by_foe=True)
    else:
        inflict(use.user, "par")


_GULPED = Rule("Gulp Missile", struck=_spit)

script("imposter", replace(_INNATE, enter=given(lambda own: not own.foe.transformed, Battler.transform)))
script("terashift", replace(_INNATE, enter=lambda own: own.take_form("terapagosterastal")))
script("schooling", _by_health(lambda own: "wishiwashischool" if 4 * own.hp > own.max_hp else ""))
script("zenmode", _by_health(_zen))
script(
    "shieldsdown",
    replace(
        _by_health(lambda own: "miniormeteor" if 2 * own.hp > own.max_hp else ""),
        wards=lambda own, trouble: bool(own.form) and trouble in (*MAJOR, "yawn"),
    ),
)
script(
    "forecast",
    _blends_in(lambda own: None if own.arena.weather == SAND.name else WEATHER_TYPES.get(own.arena.weather)),
)
script("mimicry", _blends_in(lambda own: TERRAIN_TYPES.get(own.arena.terrain)))
script("hungerswitch", Rule(traits=("innate", "hungers"), about=phrase("battle.about.hunger_switch")))
script("disguise", replace(_INNATE, about=phrase("battle.about.disguise"), absorbs=_disguise))
script(
    "iceface",
    replace(
        _INNATE,
        about=phrase("battle.about.ice_face"),
        absorbs=_ice_face,
        adapts=given(lambda own: own.arena.weather in WINTRY, lambda own: own.take_form("")),
    ),
)
script(
    "gulpmissile",
    replace(
        _INNATE,
        about=phrase("battle.about.gulp_missile", amount=QUARTER),
        hit=given(lambda use: use.move.id in ("surf", "dive"), lambda use: use.user.gain(_GULPED, "")),
    ),
)
