"""`cardtable serve`: everything on one machine."""

import os
import signal
import threading
from typing import Annotated

import structlog
import typer

from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.registry import adapter_names, load_adapter
from cardtable_adapters.settings import given_settings
from cardtable_workers.cli import supervisor, wiring
from cardtable_workers.cli.private_redis import HOW_TO_INSTALL, PrivateRedis, redis_program
from cardtable_workers.cli.processes import NEEDS_THE_OPERATOR
from cardtable_workers.cli.supervisor import Child
from cardtable_workers.logs import start_logging
from cardtable_workers.settings import Settings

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
    adapters = {name: load_adapter(name) for name in adapter} if adapter else configured_adapters()
    for kind in adapters.values():
        kind.from_settings(Surroundings(settings.data_dir, settings.prefix))
    if not adapters:
        log.warning("no chat platform has settings: fill in .env as .env.example shows, and start again")

    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    redis: list[Child] = []
    if settings.redis_url is None:
        if (program := redis_program()) is None:
            raise Fatal(HOW_TO_INSTALL)
        redis.append(supervisor.start_redis(PrivateRedis(settings.data_dir), program))
    else:
        wiring.connect(settings)

    env = {**os.environ, "CARDTABLE_REDIS_URL": wiring.redis_url(settings)}
    hands = [Child(f"worker {n + 1}", supervisor.cardtable("worker"), env) for n in range(workers)]
    fronts = [
        Child(
            name,
            supervisor.cardtable("adapter", name),
            env,
            kind.foreground,
            final=(0, NEEDS_THE_OPERATOR) if kind.foreground else (NEEDS_THE_OPERATOR,),
        )
        for name, kind in adapters.items()
    ]
    try:
        while not stopping.is_set() and not _is_over(fronts):
            for child in (*redis, *hands, *fronts):
                child.tend()
            stopping.wait(0.1)
    finally:
        supervisor.stop([*fronts, *hands], 3.5)
        supervisor.stop(redis, 1.2)
    raise typer.Exit(max((child.ended or 0 for child in fronts), default=0))


def configured_adapters() -> dict[str, type[Adapter]]:
    given = given_settings()
    adapters = {}
    for name in adapter_names():
        try:
            kind = load_adapter(name)
        except Fatal as fault:
            wanted = any(setting.startswith(f"{name.upper()}_") for setting in given)
            if wanted or not isinstance(fault.__cause__, ImportError):
                log.error("skipped an adapter", fault=str(fault))
            continue
        if given.intersection(setting.upper() for setting in kind.needs):
            adapters[name] = kind
    return adapters


def _is_over(fronts: list[Child]) -> bool:
    """One platform's wrong token does not stop the others."""
    ended = [child for child in fronts if child.ended is not None]
    return bool(ended) and (len(ended) == len(fronts) or any(child.foreground for child in ended))
