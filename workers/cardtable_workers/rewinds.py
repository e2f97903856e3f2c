"""What a worker remembers of Redis's past, so that a restore or an empty Redis does not go unnoticed."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

import structlog

from cardtable.store.claims import Rewind

_SAVE_EVERY = 5.0

log = structlog.get_logger()


class MarkFile:
    """Keeps the latest commit's mark across restarts. A folder that cannot be written only loses that."""

    def __init__(self, data_dir: Path, redis_url: str) -> None:
        # Installations with different Redis servers may share a data folder.
        address = redis_url.rpartition("@")[2].encode("utf-8", "replace")
        self._path = data_dir / "marks" / hashlib.sha256(address).hexdigest()[:16]
        self._saved, self._save_at = 0, 0.0

    def read(self) -> int:
        try:
            return max(0, int(self._path.read_text("ascii")))
        except (OSError, ValueError):
            return 0

    def save(self, mark: int, *, at_once: bool = False) -> None:
        if not mark or mark == self._saved or not (at_once or time.monotonic() >= self._save_at):
            return
        self._saved, self._save_at = mark, time.monotonic() + _SAVE_EVERY
        draft = self._path.with_suffix(f".{os.urandom(4).hex()}")
        with suppress(OSError):
            for folder in (self._path.parent.parent, self._path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_text(str(mark), "ascii")
            draft.replace(self._path)


def report(rewind: Rewind) -> None:
    if rewind == "rewound":
        log.error("Redis has gone back in time: each open table tells its chat, and draws a new secret")
    elif rewind == "emptied":
        log.error("Redis is empty, and it held games: stop the service and run `cardtable restore`")
