"""The time from a command to its post, with nothing else going on."""

import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from statistics import median

from cardtable.table.model.chat import Chat
from cardtable_workers.bench import runners
from cardtable_workers.bench.dataset import Dataset
from cardtable_workers.bench.players import Players

_SAMPLES = 25
#: Seconds in which each worker finishes its own book-keeping.
_REST = 0.02


def compare_latency(
    ours: Players, theirs: Players, their_dataset: Dataset, pool: Pool
) -> tuple[float, float]:
    """Median seconds for a worker that is standing by, and for a job for each move. Each has table 0."""
    queue = runners.moves_queue(their_dataset.database)
    table = Chat.of_group(theirs.gateway.platform, "0").id
    baseline = pool.apply_async(runners.job_per_move, (their_dataset.url, _SAMPLES))
    samples = [
        (
            _wait(ours, lambda: None),
            _wait(theirs, lambda: queue.enqueue(runners.one_move, table, result_ttl=0)),
        )
        for _ in range(_SAMPLES)
    ]
    baseline.get()
    return median(pair[0] for pair in samples), median(pair[1] for pair in samples)


def redis_cpu_for_a_lone_move(players: Players, dataset: Dataset) -> float:
    """Seconds, from storing the command to settling its posts, when it shares no round trip or disk write."""
    before = dataset.redis_cpu()
    for _ in range(_SAMPLES):
        players.press([0])
        _await_post(players)
        players.read()
    return (dataset.redis_cpu() - before) / _SAMPLES


def _await_post(players: Players) -> None:
    """A wake-up may have come for a post that has been read already."""
    outbox, until = players.gateway.outbox, time.monotonic() + 60
    while not (outbox.fresh_lanes(1) and outbox.waiting_lanes()):
        if time.monotonic() > until:
            raise TimeoutError("a worker of the benchmark does not answer")


def _wait(players: Players, enqueue: Callable[[], object]) -> float:
    time.sleep(_REST)
    began = time.perf_counter()
    players.press([0])
    enqueue()
    _await_post(players)
    seconds = time.perf_counter() - began
    players.read()
    return seconds
