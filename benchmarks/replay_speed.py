"""Pokermon's rules against pokerkit on the same hands, the cost of a move, and the memory of the data.

    python -m benchmarks.replay_speed [HANDS.jsonl[.gz]]

Without a file it makes seeded random hands. It exits with 1 if a target is missed.
"""

import gzip
import json
import sys
import tracemalloc
from itertools import islice
from statistics import median
from time import process_time

from cardtable.games.pokermon import Pokermon
from cardtable.games.pokermon.battle import dex
from cardtable.games.pokermon.battle.species import every_species
from cardtable.plugin import Chance
from cardtable.simulation.seating import admit, with_defaults
from tests.support.pokermon_oracle import pokerkit_finish, random_hands

HANDS = 1000
BATCH = 100
LEAST_SPEED_UP = 3
MOST_MEGABYTES = 50

GAME = Pokermon()


def read_hands(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt") as lines:
        return [json.loads(line) for line in islice(lines, HANDS)]


def replay_times(hands):
    """The median CPU seconds a hand for each referee. They take turns, so that load hits both alike."""
    times = {GAME.replay: [], pokerkit_finish: []}
    for start in range(0, len(hands), BATCH):
        batch, finishes = hands[start : start + BATCH], []
        for referee, taken in times.items():
            began = process_time()
            finishes.append([referee(hand) for hand in batch])
            taken.append((process_time() - began) / len(batch))
        if finishes[0] != finishes[1]:
            sys.exit(f"The referees disagree on a hand from number {start + 1} on.")
    return [median(taken) for taken in times.values()]


def data_megabytes():
    """The peak, with every species built and one of each kind of look-up made."""
    tracemalloc.start()
    every_species()
    for name in ("mew", "surf", "levitate"):
        dex(name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def move_costs():
    """The median CPU seconds to load, play and save, and the largest state, in five-player tournaments."""
    options, times, largest = with_defaults(GAME, {}), [], 0
    for number in range(3):
        seed = bytes([number])
        chance = Chance(seed)
        state = GAME.begin(options, admit(GAME, options, [True] * 5, seed), chance).state
        while prompt := GAME.prompt(state):
            (seat,), saved = prompt.seats, GAME.save(state)
            move = GAME.computer_move(GAME.view(state, seat), seat, "easy", chance.computer(len(times)))
            began = process_time()
            state = GAME.play(GAME.load(saved, GAME.version), seat, move, chance).state
            largest = max(largest, len(GAME.save(state)))
            times.append(process_time() - began)
    return median(times), largest


def main():
    megabytes = data_megabytes()
    hands = read_hands(sys.argv[1]) if sys.argv[1:] else list(random_hands(HANDS, seed=0))
    ours, theirs = replay_times(hands)
    move, largest = move_costs()
    print(f"Replay of {len(hands):,} hands: {ours * 1e3:.2f} ms a hand, pokerkit {theirs * 1e3:.2f} ms")
    print(f"  {theirs / ours:.1f} times as fast (target: {LEAST_SPEED_UP} or more)")
    print(f"Pokémon data: {megabytes:.1f} MB at its peak (target: under {MOST_MEGABYTES})")
    print(f"A move with load and save: {move * 1e3:.2f} ms. Largest saved state: {largest:,} bytes")
    return int(theirs / ours < LEAST_SPEED_UP or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
