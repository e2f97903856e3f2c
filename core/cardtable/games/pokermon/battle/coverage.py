"""How much of the games the battle covers."""

from collections import Counter
from functools import cache

from cardtable.games.pokermon.battle.engine.ability import Standing, ability_by_id
from cardtable.games.pokermon.battle.engine.move import Support, every_move, usable_moves
from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.species import Species, every_species

_LIKE_STRENGTH = range(480, 551)
_ENOUGH_MOVES = 40
_STARTER_STRENGTH = range(290, 341)
_ENOUGH_ATTACKS = 8
# These make a poor first Pokémon, or mark the Ultra Beasts and Paradox Pokémon, which seem legendary.
_UNWELCOME = {"truant", "slowstart", "defeatist", "beastboost", "protosynthesis", "quarkdrive"}


def unsupported_abilities(fighter: Fighter) -> tuple[str, ...]:
    """The names of the abilities that it has, but which do nothing yet."""
    abilities = (ability_by_id(ability, fighter.edition) for ability in fighter.abilities)
    return tuple(ability.name for ability in abilities if ability.standing == "unsupported")


def can_only_struggle(fighter: Fighter) -> bool:
    """Whether it knows no other attack, as with Cosmog, and cannot take its foe's."""
    attacks = [move.id for move in usable_moves(fighter.kind) if move.is_attack]
    return attacks == ["struggle"] and not fighter.kind.copies_foe


@cache
def well_supported() -> tuple[Species, ...]:
    """Fully evolved species of like strength, none legendary."""
    return tuple(
        species
        for species in every_species()
        if not (species.can_evolve or species.legendary)
        and sum(species.base_stats.values()) in _LIKE_STRENGTH
        and _UNWELCOME.isdisjoint(species.abilities)
        and len(usable_moves(species)) >= _ENOUGH_MOVES
    )


@cache
def starters() -> tuple[Species, ...]:
    """First stages of like strength that can evolve, and learn several attacks by level."""
    return tuple(
        species
        for species in every_species()
        if species.can_evolve
        and species.first_stage is species
        and not species.legendary
        and sum(species.base_stats.values()) in _STARTER_STRENGTH
        and _UNWELCOME.isdisjoint(species.abilities)
        and sum(move.is_attack for move in usable_moves(species.raised(()))) >= _ENOUGH_ATTACKS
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
