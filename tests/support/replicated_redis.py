"""Three real Redis servers and three Sentinels on loopback, set up by the files in deploy/replicated."""

import re
import signal
from contextlib import suppress
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from cardtable.store.database import Database
from cardtable_workers.runtime.private_redis import redis_program
from tests.support.processes import Process, free_port, need, wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"
PASSWORD = "open/sesame"


class Node:
    def __init__(self, folder, kind, first_port=None):
        folder.mkdir(parents=True)
        self.port, self.folder, self.kind = free_port(), folder, kind
        text = (DEPLOY / "replicated" / f"{kind}.conf").read_text()
        if first_port is None:
            text = re.sub(r"(?m)^replicaof .*", "", text)
        for old, new in [
            (r"FIRST_ADDRESS 6379", f"127.0.0.1 {first_port}"),
            (r"THIS_ADDRESS", "127.0.0.1"),
            (r"(?m)^port \d+", f"port {self.port}"),
            (r"PASSWORD", PASSWORD),
            (r"/etc/cardtable", str(DEPLOY)),
            (r"/var/lib/cardtable/redis", str(folder)),
        ]:
            text = re.sub(old, new, text)
        (folder / "node.conf").write_text(text)
        self.client = Redis(
            "127.0.0.1",
            self.port,
            password=PASSWORD,
            decode_responses=True,
            socket_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
        self.start()

    def start(self, *words):
        command = [redis_program(), self.folder / "node.conf", *["--sentinel"] * (self.kind == "sentinel")]
        self.process = Process([*command, *words], log_path=self.folder / "log")

    def ask(self, *command):
        """None while it does not answer."""
        with suppress(RedisError):
            return self.client.execute_command(*command)


class ReplicatedRedis:
    def __init__(self, data_dir):
        need(redis_program(), "redis-server")
        self.servers = [first := Node(data_dir / "redis-0", "redis")]
        self.sentinels = []
        try:
            self.servers += [Node(data_dir / f"redis-{n}", "redis", first.port) for n in (1, 2)]
            # A Sentinel looks for replicas at once, and then only every ten seconds.
            wait_for(lambda: self._replicas_of(first) == 2, "the replicas", 60)
            self.sentinels = [Node(data_dir / f"sentinel-{n}", "sentinel", first.port) for n in range(3)]
            self.wait_until_whole()
        except BaseException:
            self.close()
            raise
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        self.url = f"redis+sentinel://:{PASSWORD.replace('/', '%2F')}@{hosts}/cardtable"
        self.database = Database.at(self.url)

    @property
    def primary(self):
        """The one that all Sentinels name, or None while they differ."""
        named = [each.ask("SENTINEL", "get-master-addr-by-name", "cardtable") for each in self.sentinels]
        ports = {int(address[1]) if address else None for address in named}
        return next((each for each in self.servers if ports == {each.port}), None)

    def wait_until_whole(self, meanwhile=lambda: None):
        def is_whole():
            meanwhile()
            infos = [(each.ask("INFO") or {}).get("master0", {}) for each in self.sentinels]
            known = all((info.get("slaves"), info.get("sentinels")) == (2, 3) for info in infos)
            return known and (primary := self.primary) and self._replicas_of(primary) == 2

        wait_for(is_whole, "two replicas that the Sentinels know", 120, every=0.02)

    def restart_primary(self):
        """It is usually back before the Sentinels give it up."""
        primary = wait_for(lambda: self.primary, "a primary", 60, every=0.1)
        primary.process.kill()
        primary.start()

    def fail_over(self, *, freeze=False, meanwhile=lambda: None):
        """Kills or freezes the primary, and brings it back once the Sentinels have promoted another."""
        old = wait_for(lambda: self.primary, "a primary", 60, every=0.1)
        old.process.signal(signal.SIGSTOP) if freeze else old.process.kill()

        def promoted():
            meanwhile()
            return (new := self.primary) not in (old, None) and self._replicas_of(new) and new

        new = wait_for(promoted, "a failover", 120, every=0.02)
        old.process.signal(signal.SIGCONT) if freeze else old.start("--replicaof", "127.0.0.1", new.port)

    def close(self):
        for node in (*self.sentinels, *self.servers):
            node.process.kill()

    def _replicas_of(self, node):
        info = node.ask("INFO", "replication") or {}
        return sum(info[name]["state"] == "online" for name in info if re.fullmatch(r"slave\d", name))
