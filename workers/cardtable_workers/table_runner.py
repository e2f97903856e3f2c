"""The claim-and-commit loop, which an RQ job runs."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import FrameType

import structlog

from cardtable.plugin import NewerFormat
from cardtable.store.claims import Claim, Commit, Exchange, exchange, wait_for_bell
from cardtable.store.commits import commit_of
from cardtable.store.database import Database, Unavailable
from cardtable.store.formats import read_input
from cardtable.store.reader import RedisReader
from cardtable.table.model.config import TableConfig
from cardtable.table.model.inputs import Input
from cardtable.table.processor import describe, serve

TABLES_AT_ONCE = 16
#: Seconds. Tables that are not begun by then go back, well inside their 2-second lease.
_ROUND = 0.25
#: A job lingers between moves, since starting one costs more than many moves do.
_LINGER = 10.0
_LONGEST_JOB = 60.0
_LAPSES_ALLOWED = 4
#: Seconds of processor time, so that a worker that was only frozen blames no input.
_LONGEST_TABLE = 10.0

log = structlog.get_logger()


class TookTooLong(Exception):
    pass


@dataclass(slots=True)
class _Done:
    commits: list[Commit] = field(default_factory=list)
    handed_back: list[str] = field(default_factory=list)
    parked: list[str] = field(default_factory=list)


class TableRunner:
    """It holds nothing that matters: whatever it has not committed, another worker will do again."""

    def __init__(self, database: Database, config: TableConfig, linger: float = _LINGER) -> None:
        self.database = database
        self.config = config
        self.stopping = threading.Event()
        self.draining = False
        self.archive = RedisReader(database)
        self._patience = linger
        self._reported: set[str] = set()

    def drain(self) -> None:
        """Serves whichever tables are ready, until none has been for `linger` seconds."""
        self.draining = True
        try:
            self._drain()
        finally:
            self.draining = False

    def work_out(self, claim: Claim, now: int) -> Commit:
        deadly = claim.lapses > _LAPSES_ALLOWED
        outcome = serve(self.config, claim.load, _readable(claim.inputs), self.archive, now, deadly=deadly)
        for reason in outcome.set_aside.values():
            log.error("set an input aside", table=claim.id, reason=reason)
        return commit_of(claim, outcome)

    def _drain(self) -> None:
        began = last_work = time.monotonic()
        done = _Done()
        while True:
            leaving = self.stopping.is_set() or time.monotonic() > began + _LONGEST_JOB
            reply = self._exchange(0 if leaving else TABLES_AT_ONCE, done)
            if reply is None or leaving:
                return
            done = self._work_through(reply)
            if reply.claims:
                last_work = time.monotonic()
            elif not reply.ready and not self._linger(last_work + self._patience):
                return

    def _exchange(self, wanted: int, done: _Done) -> Exchange | None:
        """Waits out an outage, unless the worker is stopping."""
        while True:
            try:
                reply = exchange(self.database, wanted, done.commits, done.handed_back, done.parked)
                break
            except Unavailable:
                if self.stopping.wait(0.1):
                    return None
        with suppress(Unavailable):
            self.database.wake_worker(reply.needs_job)
        return reply

    def _linger(self, until: float) -> bool:
        with suppress(Unavailable):
            while not self.stopping.is_set() and (left := until - time.monotonic()) > 0.01:
                if wait_for_bell(self.database, min(left, 1.0)):
                    return True
        return False

    def _work_through(self, reply: Exchange) -> _Done:
        done = _Done()
        until = time.monotonic() + _ROUND
        with _watchdog(bool(reply.claims)):
            for position, claim in enumerate(reply.claims):
                if position and (time.monotonic() > until or self.stopping.is_set()):
                    done.handed_back.append(claim.id)
                    continue
                try:
                    done.commits.append(self.work_out(claim, reply.now))
                except Unavailable:
                    done.handed_back.append(claim.id)
                except Exception as error:
                    done.parked.append(claim.id)
                    self._report(claim.id, str(error) if isinstance(error, NewerFormat) else describe(error))
        return done

    def _report(self, table: str, reason: str) -> None:
        if reason not in self._reported and len(self._reported) < 100:
            self._reported.add(reason)
            log.warning("left a table queued for another worker", table=table, reason=reason)


def _readable(stored: list[str]) -> list[Input]:
    """Those before the first of a newer format."""
    inputs: list[Input] = []
    for each in stored:
        try:
            inputs.append(read_input(each))
        except NewerFormat:
            if not inputs:
                raise
            break
    return inputs


@contextmanager
def _watchdog(needed: bool) -> Iterator[None]:
    """Breaks into rules that never return."""
    if not needed or threading.current_thread() is not threading.main_thread():
        yield
        return
    if signal.getsignal(signal.SIGVTALRM) is not _break_in:
        signal.signal(signal.SIGVTALRM, _break_in)
    signal.setitimer(signal.ITIMER_VIRTUAL, _LONGEST_TABLE, _LONGEST_TABLE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _break_in(_: int, __: FrameType | None) -> None:
    raise TookTooLong
