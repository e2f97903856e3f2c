"""The real service for a test: Redis with the shipped durability, and worker and adapter processes."""

import os
import shutil
import sys
from pathlib import Path

from redis import RedisError

from cardtable.store.database import Database
from cardtable_workers.runtime import wiring
from cardtable_workers.runtime.private_redis import PrivateRedis, redis_program
from cardtable_workers.settings import Settings
from tests.support.processes import Process, need, wait_for
from tests.support.replicated_redis import ReplicatedRedis

CARDTABLE = [sys.executable, "-m", "cardtable_workers"]
SEEDED = [sys.executable, "-P", Path(__file__).with_name("seeded.py")]


def clean_env(**settings):
    outside = {name: value for name, value in os.environ.items() if not name.upper().startswith("CARDTABLE_")}
    return outside | {f"CARDTABLE_{name.upper()}": str(value) for name, value in settings.items()}


class RedisServer:
    def __init__(self, data_dir):
        need(redis_program(), "redis-server")
        self.private = PrivateRedis(data_dir)
        self.private.take_charge()
        self.url = self.private.url
        self.database = Database.at(self.url)
        self.start()

    def start(self):
        self.process = Process(self.private.command(redis_program()), log_path=self.private.log_path)
        wait_for(self._is_loaded, "Redis")

    def kill(self):
        self.process.kill()

    def close(self):
        self.kill()
        if self.private.socket.parent != self.private.folder:
            shutil.rmtree(self.private.socket.parent, ignore_errors=True)

    def _is_loaded(self):
        try:
            return self.database.redis.dbsize() >= 0
        except RedisError:
            return False


class Stack:
    def __init__(self, folder, replicated=False):
        self.folder = folder
        self.data_dir = folder / "data"
        self.redis = (ReplicatedRedis if replicated else RedisServer)(self.data_dir)
        self.url = self.redis.url
        self.database = self.redis.database
        self.env = clean_env(
            redis_url=self.url, data_dir=self.data_dir, bot_delay=0, command_limit=0, metrics_port=0
        )
        self.env |= {"CARDTABLE_REDIS_REPLICAS": "1"} if replicated else {}
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        self.redis.close()

    def start(self, *words, settings=None, **popen):
        """Runs `cardtable WORDS`."""
        env = self.env | {f"CARDTABLE_{name.upper()}": str(value) for name, value in (settings or {}).items()}
        log_path = self.folder / f"{len(self.processes)}-{words[0]}.log"
        command = SEEDED if words[0] in ("worker", "play") else CARDTABLE
        self.processes.append(
            Process([*command, *words], log_path=log_path, env=env, cwd=self.folder, **popen)
        )
        return self.processes[-1]

    def start_worker(self, **settings):
        """Returns once it is serving."""
        worker = self.start("worker", settings=settings)
        ending = f"-{worker.child.pid}"
        wait_for(
            lambda: any(name.endswith(ending) for name in self.database.redis.zrange("ct:workers", 0, -1)),
            "the worker",
            timeout=60,
        )
        return worker

    def start_adapter(self, name, **settings):
        return self.start("adapter", name, settings=settings)

    def gateway(self, platform, **settings):
        chosen = Settings(_env_file=None, **{"command_limit": 0} | settings)
        return wiring.gateway_to(Database.at(self.url), platform, chosen)

    def advance_clock(self, seconds):
        self.database.redis.incrby("ct:skew", round(seconds * 1000))
