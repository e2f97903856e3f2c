from types import SimpleNamespace

import pytest

from cardtable_workers.runtime import supervisor
from cardtable_workers.runtime.supervisor import Child
from tests.support.processes import wait_for


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(supervisor, "time", clock)
    return clock


def wait_before_restart(child, clock):
    child.process.wait()
    died = clock.now
    child.tend()
    while child.process is None:
        clock.now += 0.125
        child.tend()
    return clock.now - died


def test_the_wait_doubles_up_to_30_seconds_and_is_short_again_after_a_long_life(clock):
    child = Child("worker", ["false"])
    child.tend()
    assert [wait_before_restart(child, clock) for _ in range(9)] == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]
    clock.now += 60
    assert wait_before_restart(child, clock) == 0.25
    child.process.wait()


def test_a_final_status_is_never_restarted(clock):
    child = Child("telegram", ["sh", "-c", "exit 2"], final=(2,))
    child.tend()
    child.process.wait()
    for _ in range(3):
        child.tend()
        clock.now += 60
    assert (child.process, child.ended) == (None, 2)


def test_a_child_that_ignores_sigterm_is_killed(tmp_path):
    deaf = tmp_path / "deaf"
    child = Child("worker", ["sh", "-c", 'trap "" TERM; touch "$0"; exec sleep 60', str(deaf)])
    child.tend()
    wait_for(deaf.exists, "the trap")
    supervisor.stop([child], 0.05)
    assert child.process.returncode == -9
