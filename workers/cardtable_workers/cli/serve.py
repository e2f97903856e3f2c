"""`cardtable serve`: everything on one machine."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import structlog
import typer

from cardtable.store.admin.vitals import Vitals
from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.registry import load_adapter
from cardtable_workers.cli import NEEDS_THE_OPERATOR
from cardtable_workers.cli.platforms import configured_adapters
from cardtable_workers.endpoints import open_endpoints
from cardtable_workers.logs import start_logging
from cardtable_workers.runtime import supervisor, wiring
from cardtable_workers.runtime.private_redis import HOW_TO_INSTALL, PrivateRedis, redis_program
from cardtable_workers.runtime.processes import TIME_TO_STOP
from cardtable_workers.runtime.supervisor import Child
from cardtable_workers.settings import Settings

_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
#: Seconds to stop, 5 in all with our own exit. A Redis that is killed has every write on its disk.
_TIME_FOR_CHILDREN, _TIME_FOR_REDIS = TIME_TO_STOP + 0.1, 0.7

log = structlog.get_logger()


def serve(
    adapter: Annotated[
        list[str] | None, typer.Option(help="An adapter to run. By default, every one that has settings.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=256, help="How many workers to run.")] = 1,
) -> None:
    """Run Redis, workers and adapters on this machine, until Ctrl-C."""
    settings = Settings.read()
    start_logging(settings, "serve")
    if adapter:
        adapters = {name: load_adapter(name) for name in adapter}
    else:
        adapters, faults = configured_adapters()
        for fault in faults:
            log.error("skipped an adapter", fault=fault)
    surroundings = Surroundings(settings.data_dir, settings.prefix)
    platforms = [kind.from_settings(surroundings).platform for kind in adapters.values()]
    wiring.warn_of_unknown_settings()
    if not adapters:
        log.warning("no chat platform has settings: fill in .env as .env.example shows, and start again")

    # Until the handlers below are in place, a signal interrupts whatever start-up is waiting for.
    for number in _SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))
    # Otherwise the exit spends a while collecting all that was imported.
    gc.freeze()
    with _redis(settings) as redis:
        _supervise(settings, redis, workers, adapters, platforms)


@contextmanager
def _redis(settings: Settings) -> Iterator[list[Child]]:
    redis = []
    if settings.redis_url is None:
        if (program := redis_program()) is None:
            raise Fatal(HOW_TO_INSTALL)
        redis.append(supervisor.start_redis(PrivateRedis(settings.data_dir), program))
    try:
        yield redis
    finally:
        supervisor.stop(redis, _TIME_FOR_REDIS)


def _supervise(
    settings: Settings,
    redis: list[Child],
    workers: int,
    adapters: dict[str, type[Adapter]],
    platforms: list[str],
) -> None:
    database = wiring.connect(settings)
    env = {**os.environ, "CARDTABLE_REDIS_URL": wiring.redis_url(settings), "CARDTABLE_METRICS_PORT": "0"}
    worker_children = [Child(f"worker {n + 1}", supervisor.cardtable("worker"), env) for n in range(workers)]
    adapter_children = [
        Child(
            name,
            supervisor.cardtable("adapter", name),
            env,
            kind.foreground,
            final=(0, NEEDS_THE_OPERATOR) if kind.foreground else (NEEDS_THE_OPERATOR,),
        )
        for name, kind in adapters.items()
    ]

    def hindrance(vitals: Vitals) -> str | None:
        if stopped := [
            child.name for child in (*worker_children, *adapter_children) if child.process is None
        ]:
            return f"not running: {', '.join(stopped)}"
        if away := [platform for platform in platforms if not vitals.is_up(platform)]:
            return f"not connected: {', '.join(away)}"
        return None if vitals.workers else "no worker is at work"

    open_endpoints(settings, database, hindrance)
    stopping = threading.Event()
    for number in _SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    try:
        while not stopping.is_set() and not _is_over(adapter_children):
            for child in (*redis, *worker_children, *adapter_children):
                child.tend()
            stopping.wait(0.1)
    finally:
        supervisor.stop([*adapter_children, *worker_children], _TIME_FOR_CHILDREN)
    raise typer.Exit(max((child.ended or 0 for child in adapter_children), default=0))


def _is_over(adapter_children: list[Child]) -> bool:
    """One platform's wrong token does not stop the others."""
    ended = [child for child in adapter_children if child.ended is not None]
    return bool(ended) and (len(ended) == len(adapter_children) or any(child.foreground for child in ended))
