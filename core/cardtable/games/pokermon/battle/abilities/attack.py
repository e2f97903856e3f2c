"""Abilities that change their owner's attacks."""

from dataclasses import replace
from fractions import Fraction

from cardtable.games.pokermon.battle.abilities.sums import LARGE, SMALL, adds, flagged, of_type
from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import Effect
from cardtable.games.pokermon.battle.engine.rule import HALF, HALF_AGAIN, SURE, Rule, given, times
from cardtable.games.pokermon.battle.engine.status import inflict
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.ranks import rank
from cardtable.games.pokermon.battle.type_chart import type_words
from cardtable.plugin import phrase

# Aegislash's stats of 50 and 140 trade places.
_BLADE_RANKS = rank(140) - rank(50)


def _in_a_pinch(move_type: str) -> Rule:
    rule = adds(SMALL, lambda use: use.type == move_type and 3 * use.user.hp < use.user.max_hp)
    return replace(rule, about=phrase("battle.about.pinch", type=type_words(move_type)))


def _converts_normal(to: str) -> Rule:
    return replace(
        adds(SMALL, lambda use: use.move.type == "Normal" and use.type == to),
        type=lambda use: to if use.type == "Normal" else None,
    )


def _aura(move_type: str) -> Rule:
    def strength(use: Use) -> int:
        broken = any(side.has("breaks_auras") for side in use.arena.sides)
        return 0 if use.type != move_type else -SMALL if broken else LARGE

    return Rule(bonus=strength, armour=lambda use: -strength(use))


def _sheer_force(use: Use) -> None:
    use.secondaries = ()


def _serene_grace(use: Use) -> None:
    use.secondaries = tuple(replace(effect, chance=2 * effect.chance) for effect in use.secondaries)


def _stench(use: Use) -> None:
    if use.move.is_attack and all(effect.status != "flinch" for effect in use.secondaries):
        use.secondaries += (Effect(10, status="flinch"),)


def _unguarded(use: Use) -> int:
    return 1 if use.has("one_hit") else SURE


def _sniper(use: Use) -> None:
    use.critical_bonus = 5


def _drops_flag(flag: str, use: Use) -> None:
    if use.touches:
        use.flags -= {flag}


def _poisons(use: Use, status: str) -> None:
    reached = use.dealt and not use.hit_substitute and not use.meets("no_secondary")
    if reached and not use.target.status and use.arena.chance(status, 30):
        inflict(use.target, status)


def _pull_strings(use: Use) -> None:
    if use.outcome == "hit" and use.target.is_poisoned and use.target.status_scores:
        inflict(use.target, "confusion")


def _is_shifting(use: Use) -> bool:
    return bool(use.type) and use.user.types == use.user.species.types != (use.type,)


def _protean(use: Use) -> None:
    if _is_shifting(use):
        use.stab = use.move.is_attack and not use.move.rule.damage


def _stance(battler: Battler, stat: str) -> int:
    """It always attacks as a blade, and has a blade's defences until it next uses King's Shield."""
    if stat in ("atk", "spa"):
        return _BLADE_RANKS
    for use in reversed(battler.history):
        if use.outcome != "lost" and (use.move.is_attack or use.move.id == "kingsshield"):
            return -_BLADE_RANKS * use.move.is_attack
    return 0


script("blaze", _in_a_pinch("Fire"))
script("overgrow", _in_a_pinch("Grass"))
script("swarm", _in_a_pinch("Bug"))
script("torrent", _in_a_pinch("Water"))

script("adaptability", adds(SMALL, lambda use: use.stab))
script("analytic", adds(SMALL, lambda use: use.target.moved))
script("ironfist", adds(SMALL, flagged("punch")))
script("reckless", adds(SMALL, lambda use: use.move.recoil or use.has("crashes")))
script("toughclaws", adds(SMALL, flagged("contact")))
script("transistor", adds(SMALL, of_type("Electric")))
script("strongjaw", adds(LARGE, flagged("bite")))
script("sharpness", adds(LARGE, flagged("slicing")))
script("megalauncher", adds(LARGE, flagged("pulse")))
script("steelworker steelyspirit", adds(LARGE, of_type("Steel")))
script("dragonsmaw", adds(LARGE, of_type("Dragon")))
script("rockypayload", adds(LARGE, of_type("Rock")))
script("tintedlens", adds(LARGE, lambda use: use.chart_steps < 0))
script("flareboost", adds(LARGE, lambda use: use.is_special and use.user.status == "brn"))
script("toxicboost", adds(LARGE, lambda use: use.is_physical and use.user.is_poisoned))
script("defeatist", Rule(bonus=lambda use: -LARGE * (use.user.hp <= use.user.max_hp * HALF)))
script("fairyaura", _aura("Fairy"))
script("darkaura", _aura("Dark"))
script("aurabreak", Rule(traits=("breaks_auras",)))
script(
    "sheerforce",
    replace(
        adds(SMALL, lambda use: use.move.secondaries),
        about=phrase("battle.about.sheer_force"),
        prepare=_sheer_force,
    ),
)
script(
    "guts",
    replace(
        adds(LARGE, lambda use: use.is_physical and use.user.status),
        about=phrase("battle.about.guts"),
        traits=("ignores_burn",),
    ),
)
script(
    "hustle",
    replace(
        adds(LARGE, lambda use: use.is_physical),
        about=phrase("battle.about.hustle"),
        accuracy=times(Fraction(4, 5), lambda use: use.is_physical),
    ),
)
script(
    "gorillatactics",
    replace(
        adds(LARGE, lambda use: use.is_physical),
        forces=lambda user: next((use.move for use in user.history if use.outcome != "lost"), None),
    ),
)
script(
    "technician",
    Rule(
        about=phrase("battle.about.technician"),
        scale=times(HALF_AGAIN, lambda use: use.bap * use.own_scale <= 6),
    ),
)
script(
    "hugepower purepower",
    Rule(about=phrase("battle.about.huge_power"), rank=lambda _, stat: 2 * (stat == "atk")),
)

script("stancechange", Rule(traits=("unbreakable",), rank=_stance))

script("pixilate", _converts_normal("Fairy"))
script("refrigerate", _converts_normal("Ice"))
script("galvanize", _converts_normal("Electric"))
script("normalize", replace(adds(SMALL, of_type("Normal")), type=lambda use: use.type and "Normal"))
script("liquidvoice", Rule(type=lambda use: "Water" if "sound" in use.flags else None))
script(
    "protean libero",
    Rule(prepare=_protean, begin=given(_is_shifting, lambda use: use.user.become(use.type))),
)

script("sniper", Rule(about=phrase("battle.about.sniper"), prepare=_sniper))
script("superluck", Rule(critical=lambda _: 1))
script("merciless", Rule(critical=lambda use: 3 * use.target.is_poisoned))
script("compoundeyes", Rule(accuracy=lambda _: Fraction(13, 10)))
script("victorystar", Rule(accuracy=lambda _: Fraction(11, 10)))
script(
    "noguard",
    Rule(
        traits=("unbreakable",),
        about=phrase("battle.about.no_guard"),
        accuracy=_unguarded,
        evasion=_unguarded,
    ),
)
script("skilllink", Rule(traits=("most_hits",)))
script("rockhead", Rule(traits=("no_recoil",)))
script("infiltrator", Rule(traits=("infiltrates",)))
script("moldbreaker teravolt turboblaze", Rule(traits=("pierces",)))
script("corrosion", Rule(traits=("corrodes",)))
script("longreach", Rule(prepare=lambda use: _drops_flag("contact", use)))
script("unseenfist", Rule(prepare=lambda use: _drops_flag("protect", use)))

script("serenegrace", Rule(prepare=_serene_grace))
script("stench", Rule(prepare=_stench))
script("poisontouch", Rule(hit=given(flagged("contact"), lambda use: _poisons(use, "psn"))))
script("toxicchain", Rule(hit=lambda use: _poisons(use, "tox")))
script("poisonpuppeteer", Rule(after=_pull_strings))
