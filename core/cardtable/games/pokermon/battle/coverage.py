"""How much of the games the battle covers."""

from collections import Counter
from functools import cache

from cardtable.games.pokermon.battle.engine.ability import Standing, ability_by_id
from cardtable.games.pokermon.battle.engine.move import Support, every_move, usable_moves
from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.species import Species, every_species, species_by_id

_LIKE_STRENGTH = range(480, 551)
_ENOUGH_MOVES = 40
# These make a poor first Pokémon, or mark the Ultra Beasts and Paradox Pokémon, which seem legendary.
_UNWELCOME = {"truant", "slowstart", "defeatist", "beastboost", "protosynthesis", "quarkdrive"}


def unsupported_abilities(fighter: Fighter) -> tuple[str, ...]:
    """The names of the abilities that it has, but which do nothing yet."""
    abilities = map(ability_by_id, fighter.abilities)
    return tuple(ability.name for ability in abilities if ability.standing == "unsupported")


def can_only_struggle(fighter: Fighter) -> bool:
    """Whether no other attack that it knows is supported, as with Ditto and Unown."""
    return [move.id for move in usable_moves(species_by_id(fighter.species)) if move.is_attack] == [
        "struggle"
    ]


@cache
def well_supported() -> tuple[Species, ...]:
    """Fully evolved species of like strength, none legendary, with no unsupported ability."""
    return tuple(
        species
        for species in every_species()
        if not (species.can_evolve or species.legendary)
        and sum(species.base_stats.values()) in _LIKE_STRENGTH
        and _UNWELCOME.isdisjoint(species.abilities)
        and not unsupported_abilities(fresh(species.id, hidden=True))
        and len(usable_moves(species)) >= _ENOUGH_MOVES
    )


def move_counts() -> Counter[Support]:
    return Counter(move.support for move in every_move())


def ability_pair_counts() -> Counter[Standing]:
    """Each species with each of its abilities, the hidden one too."""
    fighters = (fresh(species.id, hidden=True) for species in every_species())
    return Counter(ability_by_id(ability).standing for fighter in fighters for ability in fighter.abilities)


def ability_share() -> float:
    """Pairs that work or are off by the rules, among those that could matter."""
    pairs = ability_pair_counts()
    return (pairs["works"] + pairs["off"]) / (pairs.total() - pairs["idle"])
