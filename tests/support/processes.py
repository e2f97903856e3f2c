"""Child processes, ports and waiting, for tests that run real servers."""

import fcntl
import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

#: Below those that the system hands to outgoing connections, and to servers that ask for any port.
_PORTS = range(20000, 26000)


def need(present, what_to_install):
    """Skips a test whose server is missing. In CI nothing may be skipped."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"install {what_to_install}")
    pytest.skip(f"{os.environ.get('PYTEST_CURRENT_TEST', '').split(' ')[0]}: install {what_to_install}")


def free_port():
    """A port that stays free while its server starts or restarts: all test processes share one counter."""
    with Path(tempfile.gettempdir(), f"cardtable-test-ports-{os.getuid()}").open("a+") as counter:
        fcntl.flock(counter, fcntl.LOCK_EX)
        counter.seek(0)
        last = int(counter.read() or 0)
        number = next(n for n in range(last + 1, last + len(_PORTS)) if _is_free(_PORTS[n % len(_PORTS)]))
        counter.truncate(0)
        counter.write(str(number))
    return _PORTS[number % len(_PORTS)]


def _is_free(port):
    with socket.socket() as probe, suppress(OSError):
        probe.bind(("127.0.0.1", port))
        return True
    return False


def wait_for(predicate, what, timeout=30, every=0.01):
    """The first true value of `predicate`."""
    deadline = time.monotonic() + timeout
    while not (found := predicate()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(every)
    return found


class Process:
    """A child whose output goes to `log_path`, unless `popen` sends it elsewhere."""

    def __init__(self, argv, *, log_path, env=None, **popen):
        self.log_path = log_path
        with log_path.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.child = subprocess.Popen([str(word) for word in argv], env=env, **streams | popen)

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.child.poll() is None

    def signal(self, number):
        self.child.send_signal(number)

    def wait(self, timeout=30):
        return self.child.wait(timeout)

    def stop(self):
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.child.kill()
        self.child.wait()
