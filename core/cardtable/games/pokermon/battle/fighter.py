"""A Pokémon as it is kept between battles."""

from dataclasses import dataclass

from cardtable.games.pokermon.battle.species import species_by_id


@dataclass(frozen=True, slots=True)
class Fighter:
    """Plain data, for a game's state. `species` is an id, and an empty `nature` is neutral."""

    species: str
    hp: int
    nature: str = ""
    #: Whether its hidden ability is unlocked.
    hidden: bool = False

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
    return Fighter(species_id, species_by_id(species_id).max_hp, nature, hidden)
