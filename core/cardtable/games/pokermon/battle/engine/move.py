"""A move: Showdown's data, and the script that is registered for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from cardtable.games.pokermon.battle.editions import FIRST, LATEST
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import Species
from cardtable.plugin import Phrase

if TYPE_CHECKING:
    from cardtable.games.pokermon.battle.engine.use import Use

#: `plain` is an attack whose extra effect has nothing to act on here, and `idle` a move that has only such.
Support: TypeAlias = Literal["works", "plain", "recovery", "idle", "unsupported"]

_NO_SCRIPT = Rule()
_scripts: dict[str, tuple[Support, Rule]] = {}
_first_scripts: dict[str, tuple[Support, Rule]] = {}
_sizes: dict[str, tuple[str, int]] = {}


@dataclass(frozen=True, slots=True)
class Effect:
    """`stages` and `status` go to whoever the move is aimed at, and `own` stages to its user."""

    chance: int = 100
    stages: Mapping[str, int] = field(default_factory=dict)
    status: str = ""
    own: Mapping[str, int] = field(default_factory=dict)
    act: Callable[["Use"], object] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    id: str
    name: str
    type: str
    category: str
    power: int
    #: None never misses.
    accuracy: int | None
    priority: int
    #: At the foe, and not at its user or the field.
    aimed: bool
    flags: frozenset[str]
    high_critical: bool
    #: One number, or the least and the most.
    hits: tuple[int, ...]
    recoil: Fraction
    drain: Fraction
    effect: Effect
    secondaries: tuple[Effect, ...]
    summary: str
    support: Support
    rule: Rule

    @property
    def is_attack(self) -> bool:
        return self.category != "status"

    @property
    def usable(self) -> bool:
        return self.support in ("works", "plain")


def script(move_ids: str, rule: Rule) -> None:
    """Gives the moves, whose ids are parted by spaces, their hooks."""
    _register(move_ids, "works", rule)


def set_aside(move_ids: str, support: Support, why: Phrase | None = None) -> None:
    _register(move_ids, support, Rule(about=why))


def formerly(move_ids: str, rule: Rule | None) -> None:
    """The script that the moves had in the first edition, or None if it did not support them."""
    for move_id in move_ids.split():
        _first_scripts[move_id] = ("works", rule) if rule else ("unsupported", _NO_SCRIPT)


def script_size(move_id: str, size: int, rule: Rule) -> None:
    """Adds a form of a move that is ordered with a number, such as "Substitute 15"."""
    _sizes[f"{move_id}{size}"] = move_id, size
    script(f"{move_id}{size}", rule)


def _register(move_ids: str, support: Support, rule: Rule) -> None:
    for move_id in move_ids.split():
        if move_id in _scripts:
            raise ValueError(f"{move_id} has two scripts")
        _scripts[move_id] = support, rule


def script_of(move_id: str) -> Rule:
    return _scripts[move_id][1]


def scripted_ids() -> tuple[str, ...]:
    return tuple(_scripts)


def sizes(move_id: str) -> list[int]:
    return [size for sized, size in _sizes.values() if sized == move_id]


def is_move(key: str) -> bool:
    return key in table("moves") or key in _sizes


def every_move(edition: int = LATEST) -> list[Move]:
    return [move_by_id(move_id, edition) for move_id in table("moves")]


@lru_cache(maxsize=2048)
def usable_moves(species: Species) -> tuple[Move, ...]:
    known = (move_by_id(move_id, species.edition) for move_id in species.learnset)
    return tuple(move for move in known if move.usable and move.id not in species.resting)


def move_by_id(move_id: str, edition: int = LATEST) -> Move:
    """A move that is the same in both editions is one object."""
    return _move(move_id, edition == FIRST and move_id in _first_scripts)


@cache
def _move(move_id: str, former: bool) -> Move:
    if move_id in _sizes:
        base, size = move_by_id(_sizes[move_id][0]), _sizes[move_id][1]
        return replace(base, name=f"{base.name} {size}", rule=_scripts[move_id][1])
    row = table("moves")[move_id]
    scripts = _first_scripts if former else _scripts
    support, rule = scripts.get(move_id, ("unsupported" if row.get("scripted") else "works", _NO_SCRIPT))
    return Move(
        id=move_id,
        name=row["name"],
        type=row["type"],
        category=row["category"],
        power=row["power"],
        accuracy=row.get("accuracy"),
        priority=row.get("priority", 0),
        aimed=row["aimed"],
        flags=frozenset(row["flags"]),
        high_critical=row.get("crit", False),
        hits=tuple(row.get("hits", ())),
        recoil=Fraction(*row.get("recoil", ())),
        drain=Fraction(*row.get("drain", ())),
        effect=Effect(**row.get("effect", {})),
        secondaries=_secondaries(row, rule),
        summary=row.get("summary", ""),
        support=support,
        rule=rule,
    )


def _secondaries(row: Mapping[str, Any], rule: Rule) -> tuple[Effect, ...]:
    return tuple(Effect(**effect, act=rule.secondary) for effect in row.get("secondaries", ()))
