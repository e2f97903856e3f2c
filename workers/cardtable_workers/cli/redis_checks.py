"""What `cardtable doctor` asks of Redis."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.store.server import Server, read_fsync_policy, read_server
from cardtable.store.vitals import read_vitals
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import attach_with
from cardtable_workers.cli.findings import Finding, fault, fine, warning
from cardtable_workers.runtime import wiring
from cardtable_workers.runtime.private_redis import PrivateRedis
from cardtable_workers.settings import Settings

_NEARLY_FULL = 0.9


def check_redis(settings: Settings) -> Iterator[Finding]:
    whose = f"run by `cardtable serve` on {PrivateRedis(settings.data_dir).socket}"
    with TemporaryDirectory() as scratch:
        if settings.redis_url is None and not PrivateRedis(settings.data_dir).folder.is_dir():
            # Before the first `serve`, the installed Redis is tried without leaving anything behind.
            settings = settings.model_copy(update={"data_dir": Path(scratch)})
        try:
            with attach_with(settings) as installation:
                server, fsync = read_server(installation.database), read_fsync_policy(installation.database)
                # It also shows that scripts are allowed.
                workers = 0 if installation.stopped else len(read_vitals(installation.database).workers)
        except Fatal as error:
            yield fault("redis", str(error))
            return
    yield fine(
        "redis", f"version {server.version}, {'at CARDTABLE_REDIS_URL' if settings.redis_url else whose}"
    )
    yield from judge_redis(server, fsync)
    yield fine("workers", f"{workers} running" if workers else "none is running yet")


def judge_redis(server: Server, fsync: str | None) -> Iterator[Finding]:
    if server.replica:
        yield fault("redis", "it is a replica: point CARDTABLE_REDIS_URL at the primary")
    if server.writes_fail:
        yield fault("redis", "it cannot write to its disk: free some space, and see its log")
    if not server.append_only:
        yield fault("redis", wiring.NO_APPEND_ONLY_FILE)
    elif fsync is None:
        yield warning("redis", "it does not tell its settings: make sure that it has `appendfsync always`")
    elif fsync != "always":
        yield warning("redis", "a power cut would lose the last moves: set `appendfsync always`")
    else:
        yield fine("redis", "every write reaches the disk")
    if server.eviction == "noeviction":
        yield fine("redis", "nothing is evicted")
    else:
        yield fault("redis", wiring.MAY_EVICT)
    if 0 < server.memory_limit_bytes * _NEARLY_FULL <= server.memory_bytes:
        yield fault("redis", "its memory is nearly full, and then all play stops: raise `maxmemory`")
