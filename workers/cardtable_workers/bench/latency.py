"""The time from a command to its post, with nothing else going on."""

import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from statistics import median

from cardtable.table.addresses import Chat
from cardtable_workers.bench import runners
from cardtable_workers.bench.crowd import Crowd
from cardtable_workers.bench.ground import Ground

_SAMPLES = 25
#: Seconds in which each worker finishes its own book-keeping.
_REST = 0.02


def compare_latency(ours: Crowd, theirs: Crowd, their_ground: Ground, pool: Pool) -> tuple[float, float]:
    """Median seconds for a worker that is standing by, and for a job for each move. Each has table 0."""
    queue = runners.moves_queue(their_ground.database)
    table = Chat.of_group(theirs.gateway.platform, "0").id
    baseline = pool.apply_async(runners.job_per_move, (their_ground.url, _SAMPLES))
    samples = [
        (
            _wait(ours, lambda: None),
            _wait(theirs, lambda: queue.enqueue(runners.one_move, table, result_ttl=0)),
        )
        for _ in range(_SAMPLES)
    ]
    baseline.get()
    return median(pair[0] for pair in samples), median(pair[1] for pair in samples)


def _wait(crowd: Crowd, enqueue: Callable[[], object]) -> float:
    outbox = crowd.gateway.outbox
    outbox.fresh_lanes(_REST)
    time.sleep(_REST)
    began = time.perf_counter()
    crowd.press([0])
    enqueue()
    while not outbox.fresh_lanes(1):
        if time.perf_counter() > began + 60:
            raise TimeoutError("a worker of the benchmark does not answer")
    seconds = time.perf_counter() - began
    crowd.read()
    return seconds
