"""Gives every design the same waiting moves, on its own copy of the same tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.pool import Pool

from cardtable_workers.bench import runners
from cardtable_workers.bench.dataset import Dataset
from cardtable_workers.bench.runners import Run

#: The baseline is slow, so it plays only the first of the waiting moves.
_JOBS = 50
_MORE_TABLES = 10


@dataclass(frozen=True, slots=True)
class Timing:
    """The processor times are seconds for each move."""

    moves_a_second: float
    worker_cpu: float
    median_cpu: float
    redis_cpu: float

    @property
    def cpu(self) -> float:
        return self.worker_cpu + self.redis_cpu


class Comparison:
    def __init__(self, tables: Dataset, copy: Dataset, pools: Sequence[Pool]) -> None:
        self._tables, self._copy, self._pools = tables, copy, pools
        self.designs: dict[str, Callable[[], Timing]] = {
            "job_per_move": self._job_per_move,
            "bare_loop": lambda: self._time_design(runners.drain_bare),
            "one_worker": lambda: self._time_design(runners.drain),
            "more_tables": lambda: self._time_design(runners.drain, times=_MORE_TABLES),
            "two_workers": lambda: self._time_design(runners.drain, workers=2),
        }

    def _time_design(self, runner: Callable[[str], Run], workers: int = 1, times: int = 1) -> Timing:
        with self._tables.hurrying():
            self._tables.copy_to(self._copy, times)
        return self._time(runner, (self._copy.url,), workers)

    def _job_per_move(self) -> Timing:
        with self._tables.hurrying():
            self._tables.copy_to(self._copy)
            ready = self._copy.database.redis.zrange("ct:ready", 0, _JOBS - 1)
            queue = runners.moves_queue(self._copy.database)
            queue.enqueue_many(
                [queue.prepare_data(runners.one_move, (each,), result_ttl=0) for each in ready]
            )
        return self._time(runners.job_per_move, (self._copy.url, len(ready)), 1)

    def _time(self, runner: Callable[..., Run], arguments: tuple[object, ...], workers: int) -> Timing:
        moves, redis_cpu = self._copy.moves(), self._copy.redis_cpu()
        started = [pool.apply_async(runner, arguments) for pool in self._pools[:workers]]
        runs = [each.get() for each in started]
        moves, redis_cpu = self._copy.moves() - moves, self._copy.redis_cpu() - redis_cpu
        seconds = max(run.ended for run in runs) - min(run.began for run in runs)
        worker_cpu = sum(run.cpu for run in runs)
        return Timing(moves / seconds, worker_cpu / moves, runs[0].median_cpu, redis_cpu / moves)
