"""Scripts for abilities. Importing a module registers its abilities."""

from cardtable.games.pokermon.battle.abilities import (  # noqa: F401
    attack,
    defence,
    entry,
    forms,
    immunities,
    reactions,
    set_aside,
    tempo,
    weather,
)
