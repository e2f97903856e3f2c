"""The editions of the battle's rules. A Pokémon fights by the one that its tournament began with.

`first_edition` holds all that was different in the first.
"""

FIRST = 1
LATEST = 2
