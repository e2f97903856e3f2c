"""The damage formula (A7)."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from cardtable.games.pokermon.battle import type_chart
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.numbers import Ratio, half_up
from cardtable.games.pokermon.battle.engine.rule import Number
from cardtable.games.pokermon.battle.engine.use import LEAST_BAP, Use
from cardtable.games.pokermon.battle.ranks import bonus
from cardtable.plugin import Fact, Phrase

Term: TypeAlias = tuple[Number, Fact]

STAB = 3
BURN = 3
STAGE = 2

_WORDS = {word: Phrase(f"battle.term.{word}", {}) for word in ("stab", "critical", "burn")}
_STATS = {stat: Phrase(f"battle.stat.{stat}", {}) for stat in ("atk", "def", "spa", "spd")}


@dataclass(frozen=True, slots=True)
class Sum:
    """((bap × hits × scales + terms) × type + stages) × softeners, or with `bap` None a fixed `damage`."""

    use: Use
    damage: int
    bap: Number | None = None
    scales: tuple[Term, ...] = ()
    terms: tuple[Term, ...] = ()
    type: Number = 1
    stages: int = 0
    softeners: tuple[Term, ...] = ()


def work_out(use: Use) -> Sum:
    """The sum for an attack that lands."""
    if use.move.rule.damage:
        return Sum(use, max(1, half_up(use.move.rule.damage(use))))
    attack = use.attack_stat or ("atk" if use.is_physical else "spa")
    defence = use.defence_stat or ("def" if use.is_physical else "spd")
    scales = _scales(use)
    terms = _terms(use, attack, defence)
    multiplier = type_chart.multiplier(type_steps(use))
    stages = STAGE * _stage_lead(use, attack, defence)
    softeners = _changing(1, [(rule.softens(use), rule.name) for rule in use.against if rule.softens])

    total = Ratio(use.bap).times(use.hits)
    for factor, _ in scales:
        total.times(factor)
    for amount, _ in terms:
        total.plus(amount)
    total.times(multiplier).plus(stages)
    for factor, _ in softeners:
        total.times(factor)
    return Sum(use, max(1, half_up(total)), use.bap, scales, terms, multiplier, stages, softeners)


def type_steps(use: Use) -> int:
    return use.chart_steps - sum(rule.resists(use) for rule in use.against if rule.resists)


def confusion_damage(battler: Battler) -> int:
    total = LEAST_BAP + bonus(battler.rank("atk")) - bonus(battler.rank("def"))
    return max(1, half_up(total + STAGE * (battler.stages["atk"] - battler.stages["def"])))


def _scales(use: Use) -> tuple[Term, ...]:
    scales: list[Term] = [(use.own_scale, use.move.name)]
    scales += [(rule.scale(use), rule.name) for rule in use.own[1:] if rule.scale]
    scales += [(rule.screen(use), rule.name) for rule in use.against if rule.screen]
    return _changing(1, scales)


def _terms(use: Use, attack: str, defence: str) -> tuple[Term, ...]:
    burned = use.is_physical and use.user.status == "brn" and not use.has("ignores_burn")
    terms: list[Term] = [
        (STAB * use.stab, _WORDS["stab"]),
        (use.critical_bonus * use.critical, _WORDS["critical"]),
        (bonus(use.striker.rank(attack)), _STATS[attack]),
        (_less_bonus(use.target.rank(defence)), _STATS[defence]),
    ]
    terms += [(rule.bonus(use), rule.name or use.move.name) for rule in use.own if rule.bonus]
    terms += [(-rule.armour(use), rule.name) for rule in use.against if rule.armour]
    terms.append((-BURN * burned, _WORDS["burn"]))
    return _changing(0, terms)


@cache
def _less_bonus(rank: int) -> Number:
    return -bonus(rank)


def _stage_lead(use: Use, attack: str, defence: str) -> int:
    attacking = 0 if use.meets("ignores_stages") else use.striker.stages[attack]
    defending = (
        0 if use.has("ignores_stages") or "ignoreDefensive" in use.flags else use.target.stages[defence]
    )
    return max(0, attacking) - min(0, defending) if use.critical else attacking - defending


def _changing(neutral: int, terms: list[Term]) -> tuple[Term, ...]:
    return tuple([term for term in terms if term[0] != neutral])
