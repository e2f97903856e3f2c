"""Child processes, ports and waiting, for tests that run real servers."""

import os
import signal
import socket
import subprocess
import time

import pytest


def need(present, what_to_install):
    """Skips a test whose server is missing. In CI nothing may be skipped."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"install {what_to_install}")
    pytest.skip(f"{os.environ.get('PYTEST_CURRENT_TEST', '').split(' ')[0]}: install {what_to_install}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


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
