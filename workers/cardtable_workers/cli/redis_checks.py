"""What `cardtable doctor` asks of Redis."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.store.admin.inspection import open_tables_by_platform
from cardtable.store.admin.server import Server, read_fsync_policy, read_server, write_fault
from cardtable.store.admin.vitals import read_vitals
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import Installation, attach_with
from cardtable_workers.cli.admin.status import PARKED_ADVICE, rewind_advice
from cardtable_workers.cli.findings import Finding, fault, fine, warning
from cardtable_workers.cli.printing import duration
from cardtable_workers.runtime import wiring
from cardtable_workers.runtime.private_redis import PrivateRedis
from cardtable_workers.settings import Settings

_NEARLY_FULL = 0.9
#: Seconds after which a command, and a post, count as stuck.
_STALLED, _UNDELIVERED = 10, 300


def check_redis(settings: Settings) -> Iterator[Finding]:
    whose = f"run by `cardtable serve` on {PrivateRedis(settings.data_dir).socket}"
    with TemporaryDirectory() as scratch:
        if settings.redis_url is None and not PrivateRedis(settings.data_dir).folder.is_dir():
            # Before the first `serve`, the installed Redis is tried without leaving anything behind.
            settings = settings.model_copy(update={"data_dir": Path(scratch)})
        try:
            with attach_with(settings) as installation:
                server, fsync = read_server(installation.database), read_fsync_policy(installation.database)
                refusal, play = write_fault(installation.database), list(_check_play(installation))
        except Fatal as error:
            yield fault("redis", str(error))
            return
    yield fine(
        "redis", f"version {server.version}, {'at CARDTABLE_REDIS_URL' if settings.redis_url else whose}"
    )
    yield from judge_redis(server, fsync)
    said = {"full": _is_nearly_full(server), "read_only": server.replica, "disk": server.writes_fail}
    if refusal is None:
        yield from play
    elif not said.get(refusal.cause):
        yield fault("redis", f"play is stopped. {refusal}")


def _check_play(installation: Installation) -> Iterator[Finding]:
    """Whether the games that are open can be played."""
    vitals = read_vitals(installation.database)
    workers = 0 if installation.stopped else len(vitals.workers)
    # A game in a terminal runs only while its player is there.
    in_use = sorted(
        name for name in open_tables_by_platform(installation.database) if not name.startswith("terminal")
    )
    if workers:
        yield fine("workers", f"{workers} running")
    elif in_use or vitals.waiting_tables:
        yield fault(
            "workers", "games wait, and none is running: start `cardtable serve` or `cardtable worker`"
        )
    else:
        yield fine("workers", "none is running yet")
    if workers and (delay := max(vitals.oldest_command_seconds, vitals.timer_lag_seconds)) > _STALLED:
        yield fault("workers", f"a command has waited {duration(delay)}: see `cardtable status`")
    for name in in_use if workers else ():
        if not vitals.is_up(name):
            yield fault(name, "it has open tables, and is not connected: start its adapter, or see its log")
        elif (lag := vitals.platforms[name].delivery_lag_seconds) > _UNDELIVERED:
            yield fault(
                name, f"a post has waited {duration(lag)}: see its adapter's log, and `cardtable posts`"
            )
    if vitals.parked_tables:
        yield fault("tables", PARKED_ADVICE)
    yield from (warning("redis", sentence) for sentence in rewind_advice(vitals))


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
    if _is_nearly_full(server):
        how = (
            "full, so all play is stopped"
            if server.memory_bytes >= server.memory_limit_bytes
            else "nearly full"
        )
        yield fault("redis", f"its memory is {how}: free some with `cardtable prune`, or raise `maxmemory`")


def _is_nearly_full(server: Server) -> bool:
    return 0 < server.memory_limit_bytes * _NEARLY_FULL <= server.memory_bytes
