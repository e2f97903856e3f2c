"""Scripts for the moves that are more than Showdown's data. Importing a module registers its moves."""

from cardtable.games.pokermon.battle.moves import (  # noqa: F401
    borrowed,
    changes,
    delayed,
    field,
    fixed,
    guards,
    lasting,
    power,
    sacrifices,
    set_aside,
    side_effects,
    stats,
    streaks,
    timing,
    weight,
)
