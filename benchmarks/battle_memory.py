"""How much memory the Pokémon data adds to a worker, once all of it is in use. Linux only."""

import random
import resource
import sys
import time
from pathlib import Path

from cardtable.plugin import Stream

LIMIT_MB = 50
#: Enough match-ups, each weighed from both sides, to fill the largest of the battle's caches.
MATCH_UPS = 2100


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main() -> int:
    reads: list[object] = []
    sys.addaudithook(
        lambda event, about: (
            reads.append(about) if event == "open" and "showdown.json" in str(about) else None
        )
    )
    before = resident_mb()
    # Imported here so that the code of the battle is counted too.
    from cardtable.games.pokermon import battle
    from cardtable.games.pokermon.battle.species import every_species

    started = time.process_time()
    battle.species_by_id("mew")
    print(f"Reading the data file: {1000 * (time.process_time() - started):.0f} ms of CPU")
    fighters = [battle.fresh(species.id, hidden=True) for species in every_species()]
    for fighter in fighters:
        battle.dex(fighter.name)
    print(f"With every species and its moves in use: {resident_mb() - before:.1f} MB")

    choose, chance = random.Random(1).choice, Stream(b"benchmark", "battles")
    for number in range(MATCH_UPS):
        ours, theirs = choose(fighters), choose(fighters)
        battle.advantage(ours, theirs)
        if number % 4 == 0:
            battle.can_knock_out(ours, theirs)
            orders = battle.suggested_orders(ours, theirs), battle.suggested_orders(theirs, ours)
            battle.fight((ours, theirs), orders, chance)
    added = resident_mb() - before
    print(f"With the caches full, after {MATCH_UPS:,} match-ups: {added:.1f} MB (limit {LIMIT_MB})")
    print(f"Times the data file was read: {len(reads)}")
    return 0 if added < LIMIT_MB and len(reads) == 1 else 1


if __name__ == "__main__":
    sys.exit(main())
