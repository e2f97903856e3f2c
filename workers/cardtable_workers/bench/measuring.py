"""The benchmark from start to finish."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from multiprocessing.pool import Pool
from statistics import median

from cardtable.table.model.config import TableConfig
from cardtable_workers.bench import runners
from cardtable_workers.bench.dataset import Dataset
from cardtable_workers.bench.latency import compare_latency, redis_cpu_for_a_lone_move
from cardtable_workers.bench.long_game import ENDLESS, cost_ratio, grow_old
from cardtable_workers.bench.players import Players
from cardtable_workers.bench.throughput import Comparison, Timing

BUSY_GAMES = ("blackjack quick", "pokermon quick")
#: A table plays up to this many moves beforehand, so that the tables are at different points of a hand.
_HEAD_START = 8


def steps(rounds: int) -> int:
    return rounds + 3


def measure(
    url: str, build: Callable[[], TableConfig], tables: int, rounds: int, begin_step: Callable[[str], None]
) -> dict[str, float]:
    """`url` is an empty Redis. `build` runs in other processes too."""
    config, busy = build(), Dataset(url)
    copy, ours, theirs, young, old = (busy.beside(number) for number in range(1, 6))
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        *pools, standing = (stack.enter_context(spawn.Pool(1, runners.prepare, (build,))) for _ in range(3))
        begin_step(f"Seating {tables:,} tables")
        with busy.hurrying():
            long_game = pools[0].apply_async(grow_old, (build, young, old))
            players = _seat(busy, config, BUSY_GAMES, tables)
            our_players, their_players = (
                _seat(dataset, config, [ENDLESS], 1, 0) for dataset in (ours, theirs)
            )
            standing.apply(runners.stand_by, (ours.url,))
            begin_step("Playing a long game")
            prompts = long_game.get()
        figures = {"cpu_vs_first_round": cost_ratio(config, copy, young, old, prompts)}

        began, idle_cpu = time.monotonic(), standing.apply(time.process_time)
        figures |= _compare_designs(busy, copy, players, pools, rounds, begin_step)
        idle = (standing.apply(time.process_time) - idle_cpu) / (time.monotonic() - began)

        begin_step("Timing single commands")
        figures["redis_ms_whole_path"] = redis_cpu_for_a_lone_move(our_players, ours) * 1000
        latency, their_latency = compare_latency(our_players, their_players, theirs, pools[0])
    return figures | {
        "latency_vs_job_per_move": latency / their_latency,
        "latency_ms": latency * 1000,
        "job_per_move_latency_ms": their_latency * 1000,
        "idle_worker_percent": idle * 100,
        "table_kb": busy.bytes_without_logs() / tables / 1000,
        "old_table_kb": old.bytes_without_logs() / 1000,
    }


def _seat(
    dataset: Dataset, config: TableConfig, games: Sequence[str], tables: int, daring: float = 0.25
) -> Players:
    players = Players(dataset.database, config, games, daring)
    players.open(range(tables))
    players.catch_up()
    for played in range(1, _HEAD_START):
        players.press(chat for chat in range(tables) if chat // len(games) % _HEAD_START >= played)
        players.catch_up()
    return players


def _compare_designs(
    busy: Dataset,
    copy: Dataset,
    players: Players,
    pools: Sequence[Pool],
    rounds: int,
    begin_step: Callable[[str], None],
) -> dict[str, float]:
    designs = Comparison(busy, copy, pools).designs
    timings: list[dict[str, Timing]] = []
    for number in range(rounds):
        begin_step(f"Comparing designs, round {number + 1} of {rounds}")
        with busy.hurrying():
            players.press(players.standing)
        # The last design plays every move, and the next round goes on from its tables.
        *others, last = designs
        order = [*(others if number % 2 else reversed(others)), last]
        timings.append({name: designs[name]() for name in order})
        with busy.hurrying():
            busy.swap_with(copy)
            players.catch_up()

    def speed_over(name: str) -> float:
        return median(timing["one_worker"].moves_a_second / timing[name].moves_a_second for timing in timings)

    speeds = {name: median(timing[name].moves_a_second for timing in timings) for name in designs}
    del speeds["more_tables"]
    return speeds | {
        "vs_job_per_move": speed_over("job_per_move"),
        "vs_bare_loop": speed_over("bare_loop"),
        "cpu_vs_fewer_tables": median(
            timing["more_tables"].cpu / timing["one_worker"].cpu for timing in timings
        ),
        "worker_ms_median": median(timing["one_worker"].median_cpu for timing in timings) * 1000,
        "worker_ms_mean": median(timing["one_worker"].worker_cpu for timing in timings) * 1000,
        "redis_ms": median(timing["one_worker"].redis_cpu for timing in timings) * 1000,
    }
