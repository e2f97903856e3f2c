"""An RQ worker that runs only our job, waits out outages and stops promptly."""

import gc
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from uuid import uuid4

import structlog
from redis import RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from cardtable.store.database import DRAIN_JOB, QUEUE, Database
from cardtable_workers import jobs
from cardtable_workers.rewinds import MarkFile
from cardtable_workers.sweeper import Sweeper
from cardtable_workers.table_runner import TableRunner

log = structlog.get_logger()


class _OwnJob(Job):
    """RQ would import and call whatever a job names, also as its callbacks, and request its webhooks."""

    @property
    def func(self) -> Callable[[], None] | None:
        return jobs.drain if self.func_name == DRAIN_JOB else None

    success_callback = failure_callback = stopped_callback = property(lambda _: None)

    def send_webhooks(self, *_: object, **__: object) -> None:
        """Sends none."""


class _RqWorker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty
    exponential_backoff_factor = 1.0

    def _install_signal_handlers(self) -> None:
        """RQ's own talk to Redis, which may be away."""

    def subscribe(self) -> None:
        """RQ's command channel can hold up a shutdown, and none of its commands suits a drain."""


def worker_name() -> str:
    return f"{socket.gethostname()}-{os.getpid()}"


def spare_the_collector() -> None:
    """Call it once all is loaded. A move makes many short-lived objects, and almost no cycles."""
    gc.freeze()
    gc.set_threshold(20_000)


def rq_worker(database: Database, name: str, queues: tuple[str, ...] = (QUEUE,)) -> SimpleWorker:
    """Each gets a new client and a new name."""
    return _RqWorker(
        queues,
        f"{name}-{uuid4().hex[:6]}",
        connection=database.connect(decode_responses=False),
        worker_ttl=30,
        job_class=_OwnJob,
        serializer=JSONSerializer,
    )


def work(runner: TableRunner, queues: tuple[str, ...] = (QUEUE,), marks: MarkFile | None = None) -> None:
    """Runs until SIGTERM or SIGINT, or off the main thread until `runner.stopping` is set."""
    name = worker_name()
    jobs.current_runner.set(runner)
    runner.checks_for_rewinds = True
    sweeper = Sweeper(runner.database, name, runner.stopping, marks, lambda: runner.mark)
    running: SimpleWorker | None = None

    def stop(_: int, __: FrameType | None) -> None:
        if runner.stopping.is_set():
            return
        runner.stopping.set()
        if running:
            running._stop_requested = True
        if not runner.draining:
            raise StopRequested

    with suppress(StopRequested):
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, stop)
            signal.signal(signal.SIGINT, stop)
        sweeper.start()
        log.info("worker started", worker=name, games=list(runner.config.games))
        while not runner.stopping.is_set():
            # RQ's loop ends at an error outside a job.
            if sweeper.in_touch.wait(0.25):
                with suppress(RedisError, OSError):
                    running = rq_worker(runner.database, name, queues)
                    running.work()
                runner.stopping.wait(0.1)
    if sweeper.is_alive():
        sweeper.join(1)
    log.info("worker stopped", worker=name)
