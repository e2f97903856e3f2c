"""Abilities that answer something that the foe does."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from cardtable.games.pokermon.battle.abilities.sums import flagged, of_type, raises_wind
from cardtable.games.pokermon.battle.engine.ability import ability_by_id, script
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.field import CHARGED
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import Rule, given
from cardtable.games.pokermon.battle.engine.stages import MOST, shift
from cardtable.games.pokermon.battle.engine.status import QUARTER, inflict, is_warded
from cardtable.games.pokermon.battle.engine.turn import perform
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase


def _on_contact(act: Callable[[Use], object]) -> Rule:
    return Rule(struck=given(lambda use: use.touches, act))


def _infects(*statuses: str, spores: bool = False) -> Rule:
    def infect(use: Use) -> None:
        proof = spores and ("Grass" in use.user.types or use.has("sporeproof"))
        if not (use.user.status or proof) and use.arena.chance("ability", 30):
            inflict(use.user, use.arena.pick("choice", statuses) if len(statuses) > 1 else statuses[0])

    return _on_contact(infect)


def _spurred(when: Callable[[Use], object], stages: Mapping[str, int]) -> Callable[[Use], object]:
    return given(when, lambda use: shift(use.target, stages))


def _passed_half(use: Use) -> bool:
    return 2 * use.target.hp <= use.target.max_hp < 2 * (use.target.hp + use.dealt)


def _aftermath(use: Use) -> None:
    if use.target.hp <= 0 and not (use.has("damp") or use.meets("damp")):
        use.user.suffer(QUARTER, scores=True)


def _cursed_body(use: Use) -> None:
    if use.move.id != "struggle" and use.arena.chance("ability", 30) and not is_warded(use.user, "disable"):
        use.user.gain(Rule("Disable", forbids=lambda later: later.move is use.move))


def _synchronize(battler: Battler, status: str) -> None:
    if status in ("brn", "par", "psn", "tox"):
        inflict(battler.foe, status)


def _spreads(ability_id: str) -> Rule:
    return _on_contact(lambda use: use.user.take_abilities([ability_by_id(ability_id).rule]))


def _wander(use: Use) -> None:
    ours, theirs = use.target.abilities, use.user.abilities
    use.target.take_abilities(theirs)
    use.user.take_abilities(ours)


def _dance(use: Use) -> None:
    dancer = use.target
    free = not (use.arena.is_over or use.echo or dancer.status in ("slp", "frz"))
    if "dance" in use.flags and use.outcome == "hit" and free:
        perform(Use(dancer, use.move, echo=True))


def _quickened_by(fright: str) -> Callable[[Battler, str], None]:
    return lambda battler, trouble: shift(battler, {"spe": 1} if trouble == fright else {})


script("static", _infects("par"))
script("flamebody", _infects("brn"))
script("poisonpoint", _infects("psn"))
script("effectspore", _infects("psn", "par", "slp", spores=True))
script("gooey tanglinghair", _on_contact(lambda use: shift(use.user, {"spe": -1}, by_foe=True)))
script("aftermath", replace(_on_contact(_aftermath), about=phrase("battle.about.aftermath", amount=QUARTER)))
script("mummy", _spreads("mummy"))
script("lingeringaroma", _spreads("lingeringaroma"))
script("wanderingspirit", _on_contact(_wander))
script(
    "roughskin ironbarbs",
    replace(
        _on_contact(lambda use: use.user.suffer(half_up(Fraction(use.dealt, 4)), scores=True)),
        about=phrase("battle.about.rough_skin"),
    ),
)

script("weakarmor", Rule(struck=_spurred(lambda use: use.is_physical, {"def": -1, "spe": 2})))
script("stamina", Rule(struck=lambda use: shift(use.target, {"def": 1})))
script("justified", Rule(struck=_spurred(of_type("Dark"), {"atk": 1})))
script("watercompaction", Rule(struck=_spurred(of_type("Water"), {"def": 2})))
script("steamengine", Rule(struck=_spurred(of_type("Fire", "Water"), {"spe": MOST})))
script("angerpoint", Rule(struck=_spurred(lambda use: use.critical, {"atk": 2 * MOST})))
script("berserk", Rule(struck=_spurred(_passed_half, {"spa": 1})))
script(
    "angershell", Rule(struck=_spurred(_passed_half, {"atk": 1, "spa": 1, "spe": 1, "def": -1, "spd": -1}))
)
script(
    "rattled",
    Rule(struck=_spurred(of_type("Bug", "Dark", "Ghost"), {"spe": 1}), afflicted=_quickened_by("intimidate")),
)
script(
    "thermalexchange",
    Rule(struck=_spurred(of_type("Fire"), {"atk": 1}), wards=lambda _, trouble: trouble == "brn"),
)
script("cottondown", Rule(struck=lambda use: shift(use.user, {"spe": -1}, by_foe=True)))
script("cursedbody", Rule(struck=_cursed_body))
script(
    "colorchange",
    Rule(
        struck=given(
            lambda use: use.type not in ("", *use.target.types), lambda use: use.target.become(use.type)
        )
    ),
)
script(
    "innardsout",
    Rule(struck=given(lambda use: use.target.hp <= 0, lambda use: use.user.suffer(use.dealt, scores=True))),
)
script("electromorphosis", Rule(struck=lambda use: use.target.gain(CHARGED)))
script(
    "windpower",
    Rule(
        struck=given(flagged("wind"), lambda use: use.target.gain(CHARGED)),
        hit=given(raises_wind, lambda use: use.user.gain(CHARGED)),
    ),
)

script("defiant", Rule(lowered=lambda battler: shift(battler, {"atk": 2})))
script("competitive", Rule(lowered=lambda battler: shift(battler, {"spa": 2})))
script("steadfast", Rule(afflicted=_quickened_by("flinch")))
script("synchronize", Rule(afflicted=_synchronize))
script("dancer", Rule(witness=_dance))
