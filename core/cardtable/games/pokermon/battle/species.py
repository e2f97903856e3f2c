"""The national dex."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from cardtable.games.pokermon.battle.editions import LATEST
from cardtable.games.pokermon.battle.ranks import hit_points
from cardtable.games.pokermon.battle.showdown import table

STATS = ("hp", "atk", "def", "spa", "spd", "spe")


@dataclass(frozen=True, slots=True, eq=False)
class Species:
    """A species or one of its forms. `id` is what to store, and `name` what to show.

    A fighter's `kind` is a copy that knows only the moves which that fighter may use.
    """

    id: str
    name: str
    types: tuple[str, ...]
    base_stats: dict[str, int]
    hectograms: int
    abilities: tuple[str, ...]
    hidden_ability: str | None
    #: Tagged legendary or mythical.
    legendary: bool
    _next_stages: tuple[str, ...]
    #: A bit for each move, in the order of the data file.
    _learns: int
    _learns_by_level: int = 0
    #: In the national dex.
    number: int = 0
    edition: int = LATEST
    #: Moves that it knows, but may not use in this battle.
    resting: tuple[str, ...] = ()

    @property
    def max_hp(self) -> int:
        return hit_points(self.base_stats["hp"])

    @property
    def can_evolve(self) -> bool:
        return bool(self._next_stages)

    @property
    def first_stage(self) -> "Species":
        earlier = _earlier_stages().get(self.id)
        return self if earlier is None else species_by_id(earlier).first_stage

    @property
    def copies_foe(self) -> bool:
        """Whether it is Ditto, which fights with its foe's moves."""
        return self.id == "ditto" and self.edition >= LATEST

    @property
    def later_stages(self) -> tuple["Species", ...]:
        stages = [species_by_id(stage) for stage in self._next_stages]
        return tuple(dict.fromkeys([*stages, *(last for stage in stages for last in stage.later_stages)]))

    @property
    def line_length(self) -> int:
        """The stages, from 1 to 3, of the longest line that it is part of."""
        return _stages_before(self.id) + self._stages_from_here()

    @property
    def learnset(self) -> tuple[str, ...]:
        """The ids of every move that it or an earlier stage learns, and Struggle."""
        return tuple(move for move, bit in _move_bits().items() if self._learns & bit)

    def knows(self, move_id: str) -> bool:
        return bool(self._learns & _move_bits().get(move_id, 0))

    def raised(self, taught: Iterable[str]) -> "Species":
        """As it is in an earned game: it knows what its line learns by level, and what it was taught."""
        return replace(self, _learns=self._learns_by_level | _bits(taught))

    def with_moves_of(self, other: "Species") -> "Species":
        return replace(self, _learns=self._learns | other._learns)

    def _stages_from_here(self) -> int:
        return 1 + max((species_by_id(stage)._stages_from_here() for stage in self._next_stages), default=0)


@cache
def species_by_id(species_id: str) -> Species:
    """For a stored id. Typed names go to `find_species`."""
    row = table("species")[species_id]
    return Species(
        id=species_id,
        name=row["name"],
        types=tuple(row["types"]),
        base_stats=dict(zip(STATS, row["stats"], strict=True)),
        hectograms=row["hectograms"],
        abilities=tuple(row["abilities"]),
        hidden_ability=row.get("hidden"),
        legendary=row.get("legendary", False),
        _next_stages=tuple(row.get("evolves", ())),
        _learns=int(row["learns"], 16),
        _learns_by_level=int(row["levels"], 16),
        number=row["number"],
    )


def every_species() -> list[Species]:
    return [species_by_id(species_id) for species_id in table("species")]


@cache
def _move_bits() -> dict[str, int]:
    return {move: 1 << position for position, move in enumerate(table("moves"))}


def _bits(move_ids: Iterable[str]) -> int:
    return sum(_move_bits()[move_id] for move_id in set(move_ids))


@cache
def _earlier_stages() -> dict[str, str]:
    return {later: earlier for earlier, row in table("species").items() for later in row.get("evolves", ())}


def _stages_before(species_id: str) -> int:
    earlier = _earlier_stages().get(species_id)
    return 0 if earlier is None else 1 + _stages_before(earlier)
