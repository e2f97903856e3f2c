"""How soon play goes on after a process is killed: `.venv/bin/python -m benchmarks.recovery`."""

import random
import signal
import tempfile
import time
from pathlib import Path
from statistics import median

from cardtable.store.claims import exchange
from tests.support.pipes import Pipe, asked, deal
from tests.support.stack import Stack

RUNS = 5


def another_worker_takes_over(stack, pipe, worker, move):
    """The worst case: the dead worker has only just taken its lease."""
    worker.signal(signal.SIGSTOP)
    name = move()
    (_,) = exchange(stack.database, 1).claims
    began = time.monotonic()
    worker.signal(signal.SIGCONT)
    return name, began


def the_only_worker_comes_back(stack, pipe, worker, move):
    worker.kill()
    name = move()
    (_,) = exchange(stack.database, 1).claims
    began = time.monotonic()
    stack.start("worker")
    return name, began


def the_adapter_comes_back(stack, pipe, worker, move):
    worker.signal(signal.SIGSTOP)
    name = move()
    pipe.kill()
    worker.signal(signal.SIGCONT)
    began = time.monotonic()
    pipe.start()
    return name, began


def redis_comes_back(stack, pipe, worker, move):
    worker.signal(signal.SIGSTOP)
    name = move()
    stack.redis.kill()
    worker.signal(signal.SIGCONT)
    time.sleep(1)
    began = time.monotonic()
    stack.redis.start()
    return name, began


def the_primary_is_lost(stack, pipe, worker, move):
    """Three servers and their Sentinels, as in deploy/replicated."""
    worker.signal(signal.SIGSTOP)
    name = move()
    stack.redis.primary.process.kill()
    worker.signal(signal.SIGCONT)
    return name, time.monotonic()


def one_of_two_workers_is_stopped(stack, pipe, worker, move):
    """Both have a job, and the one that is leaving may be first in line for the next move."""
    other = stack.start_worker()
    stack.database.wake_worker()
    time.sleep(0.3)
    random.choice([worker, other]).signal(signal.SIGTERM)
    time.sleep(0.05)
    began = time.monotonic()
    return move(), began


def seconds_until_the_post(mishap):
    replicated = mishap is the_primary_is_lost
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), replicated) as stack:
        pipe, worker = Pipe(stack), stack.start_worker()
        player = asked(deal(pipe))
        name, began = mishap(stack, pipe, worker, lambda: pipe.store(player, "!raise 10"))
        pipe.answer_to(name)
        return time.monotonic() - began


if __name__ == "__main__":
    for mishap in (
        another_worker_takes_over,
        the_only_worker_comes_back,
        the_adapter_comes_back,
        redis_comes_back,
        the_primary_is_lost,
        one_of_two_workers_is_stopped,
    ):
        times = [seconds_until_the_post(mishap) for _ in range(RUNS)]
        print(f"{mishap.__name__.replace('_', ' ')}: median {median(times):.2f} s, worst {max(times):.2f} s")
