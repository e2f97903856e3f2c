"""A real worker with one planted pause or crash: `python pokermon_worker.py FAULT`."""

import os
import signal
import sys
import time

from redis import Redis

from cardtable.games.pokermon.trainers.careers import Trainers
from cardtable_workers import table_runner
from cardtable_workers.cli import main

MEETING = "test:claiming"


def meet_when_claiming():
    """Having read the roster, it waits until another worker has too."""
    admit, redis = Trainers.admit, Redis.from_url(os.environ["CARDTABLE_REDIS_URL"])

    def admit_together(*arguments):
        redis.sadd(MEETING, os.getpid())
        while redis.scard(MEETING) < 2:
            time.sleep(0.005)
        return admit(*arguments)

    Trainers.admit = admit_together


def die_when_paying(*, committed):
    """Dies with the prizes worked out, just before or just after the commit that holds them."""
    reward, exchange, paying = Trainers.reward, table_runner.exchange, []

    def note_reward(*arguments):
        paying.append(True)
        return reward(*arguments)

    def exchange_or_die(*arguments):
        if not paying:
            return exchange(*arguments)
        if committed:
            exchange(*arguments)
        return os.kill(os.getpid(), signal.SIGKILL)

    Trainers.reward, table_runner.exchange = note_reward, exchange_or_die


if __name__ == "__main__":
    fault, sys.argv[1:] = sys.argv[1], ["worker"]
    if fault == "meet":
        meet_when_claiming()
    else:
        die_when_paying(committed=fault == "die after")
    main()
