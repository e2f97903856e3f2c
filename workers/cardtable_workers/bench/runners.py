"""The designs that are compared. Each function runs in a process of its own."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import median

from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from cardtable.chat import Line, Post, Span
from cardtable.store.claims import Claim, Commit, exchange
from cardtable.store.commits import commit_of
from cardtable.store.database import Database
from cardtable.store.formats import read_input
from cardtable.table.model.config import TableConfig
from cardtable.table.model.transaction import Outgoing, Transaction
from cardtable.table.processor import Outcome
from cardtable.table.stages import Stages
from cardtable_workers import jobs
from cardtable_workers.table_runner import TableRunner
from cardtable_workers.worker import rq_worker, spare_the_collector, work

_POST = Post("", (Line("news", (Span("text", "A move was made."),)),))
_configs: list[TableConfig] = []


@dataclass(frozen=True, slots=True)
class Run:
    """Seconds. `median_cpu` is for one move, with its share of the talk to Redis."""

    began: float
    ended: float
    cpu: float
    median_cpu: float = 0.0


def prepare(build: Callable[[], TableConfig]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _configs.append(build())
    spare_the_collector()


def drain(url: str) -> Run:
    """The shipped worker, until no table is ready."""
    runner = _TimedRunner(_database(url), _configs[0], linger=0)
    run = _burst(runner)
    costs = runner.costs or [0.0]
    return Run(run.began, run.ended, run.cpu, median(costs) + (run.cpu - sum(costs)) / len(costs))


def drain_bare(url: str) -> Run:
    return _burst(_BareRunner(_database(url), _configs[0], linger=0))


def job_per_move(url: str, moves: int) -> Run:
    """A stock `SimpleWorker`, which stops after that many jobs."""
    queue = moves_queue(_database(url))
    jobs.current_runner.set(TableRunner(_database(url), _configs[0]))
    worker = SimpleWorker([queue], connection=queue.connection, serializer=JSONSerializer)
    run = _timed(lambda: worker.work(max_jobs=moves, logging_level="ERROR"))
    # It leaves its handlers behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return run


def stand_by(url: str) -> None:
    """Leaves the shipped worker running."""
    threading.Thread(target=work, args=(TableRunner(_database(url), _configs[0]),), daemon=True).start()


def moves_queue(database: Database) -> Queue:
    return Queue("moves", connection=database.connect(decode_responses=False), serializer=JSONSerializer)


def one_move(table: str) -> None:
    """The baseline's job: one read, the same rules and the same commit, and no lease."""
    runner = jobs.current_runner.get()
    with runner.database.redis.pipeline(transaction=False) as reads:
        reads.hmget(f"ct:table:{table}", "version", "format", "table", "game")
        (version, number, stored, saved), inputs = reads.lrange(f"ct:inbox:{table}", 0, 0).execute()
    claim = Claim(table, version, number, stored, saved, 0, inputs)
    exchange(runner.database, 0, [runner.work_out(claim, round(time.time() * 1000))])


class _TimedRunner(TableRunner):
    costs: list[float]

    def drain(self) -> None:
        self.costs = []
        super().drain()

    def work_out_in_stages(self, claim: Claim, now: int) -> Stages[Commit]:
        stages, cost = super().work_out_in_stages(claim, now), 0.0
        while True:
            began = time.thread_time()
            try:
                game = next(stages)
            except StopIteration as end:
                self.costs.append(cost + time.thread_time() - began)
                return Commit(end.value)
            cost += time.thread_time() - began
            yield game


class _BareRunner(TableRunner):
    """Reads the input and the table, and stores the table and one fixed post. It never opens the game."""

    def work_out_in_stages(self, claim: Claim, now: int) -> Stages[Commit]:
        table, saved = claim.load()
        yield ""
        ledger = Transaction(self.archive, moves=len(claim.inputs))
        for given in map(read_input, claim.inputs):
            assert given.chat is not None
            ledger.posts.append(Outgoing(given.chat, _POST))
        yield ""
        return commit_of(claim, Outcome(table, saved, ledger, len(claim.inputs)))


def _die_with_parent() -> None:
    """Otherwise it would wait for ever for the Redis of a benchmark that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _database(url: str) -> Database:
    return Database.at(url)


def _burst(runner: TableRunner) -> Run:
    jobs.current_runner.set(runner)
    runner.database.wake_worker()
    worker = rq_worker(runner.database, "bench")
    return _timed(lambda: worker.work(burst=True, max_jobs=1, logging_level="ERROR"))


def _timed(run: Callable[[], object]) -> Run:
    began, cpu = time.monotonic(), time.process_time()
    run()
    return Run(began, time.monotonic(), time.process_time() - cpu)
