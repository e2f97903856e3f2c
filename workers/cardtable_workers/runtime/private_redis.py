"""A Redis of our own, on a unix socket, with its append-only file in the data folder."""

import fcntl
import hashlib
import os
import shutil
import socket
import tempfile
from pathlib import Path
from typing import IO
from urllib.parse import quote

from cardtable_adapters.adapter import Fatal

HOW_TO_INSTALL = (
    "Redis is not installed. Install it (`sudo apt install redis-server`, `sudo dnf install valkey` or"
    " `brew install redis`), or set CARDTABLE_REDIS_URL"
)

_LONGEST_SOCKET_PATH = 100


def redis_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


class PrivateRedis:
    """Whichever process holds the folder's lock runs it, and others attach."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "redis"
        self.socket = self.folder / "redis.sock"
        if len(os.fsencode(self.socket)) > _LONGEST_SOCKET_PATH:
            name = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
            self.socket = Path(tempfile.gettempdir()) / f"cardtable-{os.getuid()}-{name}" / "redis.sock"
        self.log_path = self.folder / "redis.log"
        self._lock: IO[str] | None = None

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket))}"

    def command(self, program: str) -> list[str]:
        settings = {
            "port": 0,
            "unixsocket": self.socket,
            "unixsocketperm": 700,
            "dir": self.folder,
            "logfile": self.log_path,
            "loglevel": "warning",
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
        }
        return [program, *(word for name, value in settings.items() for word in (f"--{name}", str(value)))]

    def take_charge(self) -> bool:
        """Whether this process should start it now."""
        if self._lock is None:
            lock = self._open_lock()
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.close()
                return False
            self._lock = lock
        return not self.answers()

    def give_up_charge(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def is_kept(self) -> bool:
        """Whether another process is in charge of it."""
        try:
            with (self.folder / "lock").open() as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0

    def _open_lock(self) -> IO[str]:
        try:
            for folder in (self.folder.parent, self.folder, self.socket.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self.socket.parent != self.folder and self.socket.parent.lstat().st_uid != os.getuid():
                raise Fatal(f"{self.socket.parent} is another user's: give CARDTABLE_DATA_DIR a shorter path")
            return (self.folder / "lock").open("a")
        except OSError as error:
            raise Fatal(f"CARDTABLE_DATA_DIR: cannot write to {error.filename}: {error.strerror}") from None
