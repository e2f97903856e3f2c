"""Pokermon: a no-limit hold'em tournament with Pokémon battles. docs/pokermon.md gives the rules.

`poker` referees a hand and `battle` a battle, and neither knows the other. The modules here join them
into a tournament. `trainers` keeps what outlasts it, and `words` says what there is to see.
"""

from cardtable.games.pokermon.game import Pokermon

__all__ = ["Pokermon"]
