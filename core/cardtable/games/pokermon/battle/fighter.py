"""A Pokémon as it is kept between battles."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cardtable.games.pokermon.battle.editions import FIRST, LATEST
from cardtable.games.pokermon.battle.species import Species, species_by_id


@dataclass(frozen=True, slots=True)
class Fighter:
    """Plain data, for a game's state. `species` is an id, and an empty `nature` is neutral."""

    species: str
    hp: int
    nature: str = ""
    #: Whether its hidden ability is unlocked.
    hidden: bool = False
    #: Of the rules that it fights by. A state that was stored without it is of the first.
    edition: int = FIRST
    #: In an earned game, the ids of the moves that it was taught. With None it knows all that it can learn.
    taught: tuple[str, ...] | None = None
    #: It used Endure in its last battle, and so may not in this one.
    endured: bool = False

    @property
    def kind(self) -> Species:
        """Its species, with only the moves that it may use."""
        return _kind(self.species, self.edition, self.taught, self.endured)

    def kind_against(self, foe: "Fighter") -> Species:
        """Its `kind`, with every move that it may be ordered to use in a battle with `foe`."""
        return _with_foes_moves(self.kind, foe.kind) if self.kind.copies_foe else self.kind

    @property
    def name(self) -> str:
        return species_by_id(self.species).name

    @property
    def max_hp(self) -> int:
        return species_by_id(self.species).max_hp

    @property
    def abilities(self) -> tuple[str, ...]:
        species = species_by_id(self.species)
        unlocked = (species.hidden_ability,) if self.hidden and species.hidden_ability else ()
        return tuple(dict.fromkeys(species.abilities + unlocked))


def fresh(species_id: str, nature: str = "", *, hidden: bool = False) -> Fighter:
    """A fighter at full HP."""
    return Fighter(species_id, species_by_id(species_id).max_hp, nature, hidden, LATEST)


@lru_cache(maxsize=2048)
def _kind(species_id: str, edition: int, taught: tuple[str, ...] | None, endured: bool) -> Species:
    species = species_by_id(species_id)
    if taught is not None:
        species = species.raised(taught)
    if edition != species.edition or endured:
        species = replace(species, edition=edition, resting=("endure",) * endured)
    return species


@lru_cache(maxsize=64)
def _with_foes_moves(own: Species, foe: Species) -> Species:
    return own.with_moves_of(foe)
