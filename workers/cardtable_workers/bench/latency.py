"""The time from a command to its post, with nothing else going on."""

import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from statistics import median

from cardtable.table.model.chat import Chat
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


def redis_cpu_for_a_lone_move(crowd: Crowd, ground: Ground) -> float:
    """Seconds, from storing the command to settling its posts, when it shares no round trip or disk write."""
    before = ground.redis_cpu()
    for _ in range(_SAMPLES):
        crowd.press([0])
        _await_post(crowd)
        crowd.read()
    return (ground.redis_cpu() - before) / _SAMPLES


def _await_post(crowd: Crowd) -> None:
    """The bell may have rung for a post that has been read already."""
    outbox, until = crowd.gateway.outbox, time.monotonic() + 60
    while not (outbox.fresh_lanes(1) and outbox.waiting_lanes()):
        if time.monotonic() > until:
            raise TimeoutError("a worker of the benchmark does not answer")


def _wait(crowd: Crowd, enqueue: Callable[[], object]) -> float:
    time.sleep(_REST)
    began = time.perf_counter()
    crowd.press([0])
    enqueue()
    _await_post(crowd)
    seconds = time.perf_counter() - began
    crowd.read()
    return seconds
