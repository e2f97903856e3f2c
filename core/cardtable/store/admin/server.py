"""What Redis says of itself."""

import re
import time
from dataclasses import dataclass

from redis import ResponseError

from cardtable.store.database import Database, Unavailable

#: The first with a count for LPOP.
OLDEST_REDIS = (6, 2)


@dataclass(frozen=True, slots=True)
class Server:
    version: str
    clustered: bool
    replica: bool
    append_only: bool
    writes_fail: bool
    eviction: str
    memory_bytes: int
    memory_limit_bytes: int
    cpu_seconds_total: float

    @property
    def too_old(self) -> bool:
        return tuple(map(int, re.findall(r"\d+", self.version))) < OLDEST_REDIS

    @property
    def durable(self) -> bool:
        return self.append_only and not self.writes_fail and self.eviction == "noeviction"


def read_server(database: Database) -> Server:
    """A hosted Redis may leave figures out."""
    with database.reaching() as redis:
        info = redis.info()
    return Server(
        version=str(info["redis_version"]),
        clustered=bool(info.get("cluster_enabled")),
        replica=info.get("role") == "slave",
        append_only=bool(info.get("aof_enabled")),
        writes_fail="err" in (info.get("aof_last_write_status"), info.get("rdb_last_bgsave_status")),
        eviction=info.get("maxmemory_policy", "noeviction"),
        memory_bytes=info.get("used_memory", 0),
        memory_limit_bytes=info.get("maxmemory", 0),
        cpu_seconds_total=info.get("used_cpu_sys", 0) + info.get("used_cpu_user", 0),
    )


def write_fault(database: Database) -> Unavailable | None:
    """Why Redis would not take a move just now, if it would not. Only a write shows that for certain."""
    try:
        database.run("probe")
    except Unavailable as error:
        return error
    return None


def read_fsync_policy(database: Database) -> str | None:
    """None where CONFIG is turned off."""
    with database.reaching() as redis:
        try:
            policy: str | None = redis.config_get("appendfsync").get("appendfsync")
        except ResponseError:
            return None
    return policy


def rewrite_append_only_file(database: Database, seconds: float) -> bool:
    """The file holds every write since it was last rewritten, erased or not. Returns whether that is done."""
    until = time.monotonic() + seconds
    with database.reaching() as redis:

        def comes_to_rest() -> bool:
            while time.monotonic() < until:
                info = redis.info("persistence")
                if not info.get("aof_rewrite_in_progress") and not info.get("aof_rewrite_scheduled"):
                    return bool(info.get("aof_last_bgrewrite_status") == "ok")
                time.sleep(0.05)
            return False

        try:
            # A rewrite that is under way began before the erasure.
            comes_to_rest()
            redis.bgrewriteaof()
        except ResponseError:
            return False
        return comes_to_rest()
