"""Every worker's watch on deadlines, on the leases of dead workers, and for rewinds."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import structlog

from cardtable.store.claims import sign_off, sweep
from cardtable.store.database import Database, Unavailable
from cardtable_workers.rewinds import MarkFile, report

_EVERY = 0.25
_BEAT_EVERY = 0.9

log = structlog.get_logger()


class Sweeper(threading.Thread):
    def __init__(
        self,
        database: Database,
        worker: str,
        stopping: threading.Event,
        marks: MarkFile | None = None,
        runners_mark: Callable[[], int] = lambda: 0,
    ) -> None:
        """`runners_mark` gives the worker's own last commit, which may be later than the last sweep."""
        super().__init__(name="sweeper", daemon=True)
        #: Set while Redis answers.
        self.in_touch = threading.Event()
        self._database = database
        self._worker = worker
        self._stopping = stopping
        self._marks = marks
        self._runners_mark = runners_mark
        self._mark = marks.read() if marks else 0

    def run(self) -> None:
        beat_at, outage = 0.0, None
        while not self._stopping.is_set():
            beat = bool(outage) or time.monotonic() >= beat_at
            try:
                self._sweep(beat=beat, was_down=bool(outage))
            except Unavailable as error:
                if error.cause != outage:
                    log.warning("waiting for Redis", reason=str(error))
                outage = error.cause
                self.in_touch.clear()
            else:
                if outage:
                    log.info("Redis is back")
                outage = None
                beat_at = time.monotonic() + _BEAT_EVERY if beat else beat_at
                self.in_touch.set()
            self._stopping.wait(_EVERY)
        if self._marks:
            self._marks.save(max(self._mark, self._runners_mark()), at_once=True)
        with suppress(Unavailable):
            sign_off(self._database, self._worker)

    def _sweep(self, *, beat: bool, was_down: bool) -> None:
        self._mark = max(self._mark, self._runners_mark())
        self._mark, rewind = sweep(
            self._database, self._worker, beat=beat, was_down=was_down, mark=self._mark
        )
        report(rewind)
        if self._marks:
            self._marks.save(self._mark, at_once=bool(rewind))
