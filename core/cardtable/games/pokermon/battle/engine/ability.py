"""An ability: its name in Showdown's data, and the script that is registered for it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

from cardtable.games.pokermon.battle.editions import FIRST, LATEST
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.showdown import table
from cardtable.plugin import Phrase

#: `off` heals, which the rules forbid. `idle` has nothing to act on in this kind of battle.
Standing: TypeAlias = Literal["works", "off", "idle", "unsupported"]

_scripts: dict[str, tuple[Standing, Rule]] = {}
_first_scripts: dict[str, tuple[Standing, Rule]] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    name: str
    summary: str
    standing: Standing
    rule: Rule


def script(ability_ids: str, rule: Rule) -> None:
    """Gives the abilities, whose ids are parted by spaces, their hooks."""
    _register(ability_ids, "works", rule)


def set_aside(ability_ids: str, standing: Standing, why: Phrase | None = None) -> None:
    _register(ability_ids, standing, Rule(about=why))


def formerly(ability_ids: str, rule: Rule | None) -> None:
    """The script that the abilities had in the first edition, or None if it did not support them."""
    for ability_id in ability_ids.split():
        _first_scripts[ability_id] = ("works", rule) if rule else ("unsupported", Rule())


def _register(ability_ids: str, standing: Standing, rule: Rule) -> None:
    for ability_id in ability_ids.split():
        if ability_id in _scripts:
            raise ValueError(f"{ability_id} has two scripts")
        _scripts[ability_id] = standing, rule


def scripted_ids() -> tuple[str, ...]:
    return tuple(_scripts)


def ability_by_id(ability_id: str, edition: int = LATEST) -> Ability:
    return _ability(ability_id, edition == FIRST and ability_id in _first_scripts)


@cache
def _ability(ability_id: str, former: bool) -> Ability:
    name, summary = table("abilities")[ability_id]
    standing, rule = (_first_scripts if former else _scripts).get(ability_id, ("unsupported", Rule()))
    return Ability(name, summary, standing, replace(rule, name=name))
