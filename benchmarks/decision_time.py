"""Times the computer players' decisions in seeded quick games: python benchmarks/decision_time.py"""

import argparse
import gc
import statistics
import time
from collections import defaultdict
from typing import Any
from unittest.mock import patch

from cardtable.plugin import Level, Move, Stream
from cardtable.plugin.registry import AnyGame, load_games
from cardtable.simulation.seating import read_options
from cardtable.simulation.styles import Style
from cardtable.simulation.tournament import play_game

_LINEUP: list[Style] = ["strong", "easy"] * 4


def time_decisions(game: AnyGame, games: int) -> dict[Level, list[float]]:
    """Milliseconds of CPU for each decision, at a table of five or as near as the game allows."""
    options = read_options(game, ["quick"])
    seats = game.seats(options)
    lineup = _LINEUP[: min(max(5, seats.least), seats.most)]
    times: dict[Level, list[float]] = defaultdict(list)
    decide = game.computer_move

    def timed(own: Any, seat: int, level: Level, chance: Stream) -> Move:
        start = time.thread_time()
        move = decide(own, seat, level, chance)
        times[level].append(1000 * (time.thread_time() - start))
        return move

    # One game loads the data, which a worker also does once and then keeps out of the collector's way.
    play_game(game, options, lineup, seed=0, number=0, most_moves=10_000)
    gc.freeze()
    with patch.object(game, "computer_move", timed):
        for number in range(games):
            play_game(game, options, lineup, seed=1, number=number, most_moves=10_000)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="games of each kind")
    games = parser.parse_args().games
    row = "{:<11}{:<8}{:>10}{:>11}{:>11}{:>11}".format
    print(row("Game", "Level", "Decisions", "Median", "99th", "Slowest"))
    for name, game in load_games()[0].items():
        for level, times in sorted(time_decisions(game, games).items()):
            figures = statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times)
            print(row(name, level, f"{len(times):,}", *(f"{figure:.2f} ms" for figure in figures)))


if __name__ == "__main__":
    main()
