"""Starts child processes, restarts those that die, and stops them all."""

import ctypes
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import structlog

from cardtable_adapters.adapter import Fatal
from cardtable_workers.runtime.private_redis import PrivateRedis

_FIRST_WAIT = 0.25
_LONGEST_WAIT = 30.0
#: A child that lived this long was healthy, and its next wait is short again.
_SETTLED = 10.0
_TIME_TO_LISTEN = 60.0
_PR_SET_PDEATHSIG = 1
_prctl = getattr(ctypes.CDLL(None), "prctl", None)

log = structlog.get_logger()


@dataclass
class Child:
    """A `foreground` child has our standard input and output. `final` exit statuses end it for good."""

    name: str
    command: Sequence[str]
    env: Mapping[str, str] | None = None
    foreground: bool = False
    final: Sequence[int] = ()
    may_start: Callable[[], bool] = lambda: True
    quiet: bool = False
    #: Where it says why it died, if not on standard error.
    log_path: Path | None = None
    #: Its last exit status, once it is not to be started again.
    ended: int | None = None
    process: subprocess.Popen[bytes] | None = None
    _started_at: float = 0.0
    _start_at: float = 0.0
    _wait: float = _FIRST_WAIT

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and (status := self.process.poll()) is not None:
            self.process = None
            if status in self.final:
                self.ended = status
                if status:
                    log.error("a child stopped, and needs the operator", child=self.name)
                return
            if now - self._started_at > _SETTLED:
                self._wait = _FIRST_WAIT
            more = {"see": str(self.log_path)} if self.log_path else {}
            log.warning("a child died", child=self.name, status=status, restart_in=self._wait, **more)
            self._start_at, self._wait = now + self._wait, min(_LONGEST_WAIT, self._wait * 2)
        if self.process is None and self.ended is None and now >= self._start_at and self.may_start():
            self._started_at = now
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=None if self.foreground else subprocess.DEVNULL,
                stdout=None if self.foreground else subprocess.DEVNULL,
                # Out of the terminal's reach, so that Ctrl-C stops them through us, and Redis last.
                start_new_session=not self.foreground,
                preexec_fn=_die_with_parent,
            )
            if not self.quiet:
                log.info("started a child", child=self.name, pid=self.process.pid)


def cardtable(*words: str) -> list[str]:
    return [sys.executable, "-P", "-m", "cardtable_workers", *words]


def start_redis(private: PrivateRedis, program: str, *, quietly: bool = False) -> Child:
    """Returns once it takes connections, whether it is ours or another process's."""
    child = Child(
        "redis",
        private.command(program),
        may_start=private.take_charge,
        quiet=quietly,
        log_path=private.log_path,
    )
    child.tend()
    until = time.monotonic() + _TIME_TO_LISTEN
    while not private.answers():
        if time.monotonic() > until or (child.process and child.process.poll() is not None):
            stop([child], 1)
            raise Fatal(f"Redis did not start. Its log is {private.log_path}")
        time.sleep(0.01)
        if child.process is None:
            child.tend()
    return child


def stop(children: Sequence[Child], seconds: float) -> None:
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    until = time.monotonic() + seconds
    for process in running:
        try:
            process.wait(max(0.0, until - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _die_with_parent() -> None:
    """On Linux, so that a supervisor that is killed outright leaves no orphans."""
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
