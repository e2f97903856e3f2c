"""`python -m cardtable.games.pokermon.battle` prints the coverage figures, and what is not supported."""

from textwrap import fill

from cardtable.games.pokermon.battle.coverage import (
    ability_pair_counts,
    ability_share,
    move_counts,
    well_supported,
)
from cardtable.games.pokermon.battle.engine.ability import ability_by_id
from cardtable.games.pokermon.battle.engine.move import every_move
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import every_species


def main() -> None:
    moves, pairs = move_counts(), ability_pair_counts()
    print(f"Moves that work in full: {moves['works']} of {moves.total()}")
    print(f"  {moves['plain']} more are plain attacks, because their extra effect has nothing to act on")
    print(f"  {moves['recovery']} are recoveries, and {moves['idle']} can have no effect here")
    print(f"  {moves['unsupported']} are unsupported")
    print(f"Species-ability pairs that work or are off: {ability_share():.1%} of those that could matter")
    print(f"  {pairs['works']} work, {pairs['off']} are off, {pairs['unsupported']} are unsupported")
    print(f"  {pairs['idle']} more can have no effect here")
    every, drawn = len(every_species()), len(well_supported())
    print(f"Species and forms: {every}, of which a bare `join` draws from {drawn}")
    for kind, names in (
        ("moves", [move.name for move in every_move() if move.support == "unsupported"]),
        (
            "abilities",
            [one.name for one in map(ability_by_id, table("abilities")) if one.standing == "unsupported"],
        ),
    ):
        if names:
            print(fill(f"Unsupported {kind}: {', '.join(names)}", 100, subsequent_indent="  "))


if __name__ == "__main__":
    main()
