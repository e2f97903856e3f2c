"""The one-round Pokémon battle that settles a challenge. docs/battles.md gives its rules.

Add this package to a game's `wording`: every phrase and refusal here has a key under `battle.`.
Orders pass in and out as one canonical string, which is safe to store, to show and to type again.
"""

# Importing these three registers every script.
from cardtable.games.pokermon.battle import abilities, first_edition, moves  # noqa: F401
from cardtable.games.pokermon.battle.advice import Pick, advantage, best_moves, may_follow
from cardtable.games.pokermon.battle.calculator import calc
from cardtable.games.pokermon.battle.computer import computer_orders, suggested_orders
from cardtable.games.pokermon.battle.coverage import (
    can_only_struggle,
    starters,
    unsupported_abilities,
    well_supported,
)
from cardtable.games.pokermon.battle.danger import can_knock_out
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.naming import find_species, read_pokemon
from cardtable.games.pokermon.battle.orders.reading import read_orders, read_partial_orders
from cardtable.games.pokermon.battle.pokedex import dex
from cardtable.games.pokermon.battle.round import Outcome, Result, fight, retell
from cardtable.games.pokermon.battle.species import Species, species_by_id

__all__ = [
    "Fighter", "Outcome", "Pick", "Result", "Species", "ability_by_id", "advantage", "best_moves", "calc",
    "can_knock_out", "can_only_struggle", "computer_orders", "dex", "fight", "find_species", "fresh",
    "may_follow", "read_orders", "read_partial_orders", "read_pokemon", "retell", "species_by_id", "starters",
    "suggested_orders", "unsupported_abilities", "well_supported",
]  # fmt: skip
