"""Every worker's watch on deadlines and on the leases of dead workers."""

import threading
import time
from contextlib import suppress

import structlog

from cardtable.store.claims import sign_off, sweep
from cardtable.store.database import Database, Unavailable

_EVERY = 0.25
_BEAT_EVERY = 0.9

log = structlog.get_logger()


class Sweeper(threading.Thread):
    def __init__(self, database: Database, worker: str, stopping: threading.Event) -> None:
        super().__init__(name="sweeper", daemon=True)
        #: Set while Redis answers.
        self.in_touch = threading.Event()
        self._database = database
        self._worker = worker
        self._stopping = stopping

    def run(self) -> None:
        beat_at, was_down = 0.0, False
        while not self._stopping.is_set():
            beat = was_down or time.monotonic() >= beat_at
            try:
                sweep(self._database, self._worker, beat=beat, was_down=was_down)
            except Unavailable as error:
                if not was_down:
                    log.warning("waiting for Redis", reason=str(error))
                was_down = True
                self.in_touch.clear()
            else:
                if was_down:
                    log.info("Redis is back")
                was_down = False
                beat_at = time.monotonic() + _BEAT_EVERY if beat else beat_at
                self.in_touch.set()
            self._stopping.wait(_EVERY)
        with suppress(Unavailable):
            sign_off(self._database, self._worker)
