"""An ability: its name in Showdown's data, and the script that is registered for it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.showdown import table

#: `off` heals, which the rules forbid. `idle` has nothing to act on in this kind of battle.
Standing: TypeAlias = Literal["works", "off", "idle", "unsupported"]

_scripts: dict[str, tuple[Standing, Rule]] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    name: str
    summary: str
    standing: Standing
    rule: Rule


def script(ability_ids: str, rule: Rule) -> None:
    """Gives the abilities, whose ids are parted by spaces, their hooks."""
    _register(ability_ids, "works", rule)


def set_aside(ability_ids: str, standing: Standing) -> None:
    _register(ability_ids, standing, Rule())


def _register(ability_ids: str, standing: Standing, rule: Rule) -> None:
    for ability_id in ability_ids.split():
        if ability_id in _scripts:
            raise ValueError(f"{ability_id} has two scripts")
        _scripts[ability_id] = standing, rule


def scripted_ids() -> tuple[str, ...]:
    return tuple(_scripts)


@cache
def ability_by_id(ability_id: str) -> Ability:
    name, summary = table("abilities")[ability_id]
    standing, rule = _scripts.get(ability_id, ("unsupported", Rule()))
    return Ability(name, summary, standing, replace(rule, name=name))
