"""`cardtable worker` and `cardtable adapter`: one process of a larger installation."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import structlog
import typer

from cardtable.store.admin.vitals import Vitals
from cardtable.store.database import Database
from cardtable_adapters.adapter import Adapter, Surroundings
from cardtable_adapters.registry import load_adapter
from cardtable_adapters.running import LeaseLost, run_adapter
from cardtable_workers.endpoints import open_endpoints
from cardtable_workers.logs import start_logging
from cardtable_workers.rewinds import MarkFile
from cardtable_workers.runtime import wiring
from cardtable_workers.settings import Settings
from cardtable_workers.table_runner import TableRunner
from cardtable_workers.worker import spare_the_collector, work, worker_name

#: Seconds from a signal to the exit, even if Redis or a platform hangs. What is unfinished is done again.
TIME_TO_STOP = 3.0

log = structlog.get_logger()


def worker() -> None:
    """Run one worker. Any worker serves any table, so add as many as you need."""
    settings = Settings.read()
    start_logging(settings, "worker")
    wiring.warn_of_unknown_settings()
    database = wiring.connect(settings)
    wiring.warn_if_forgetful(database)
    runner = TableRunner(database, wiring.table_config(settings))

    def hindrance(vitals: Vitals) -> str | None:
        return None if worker_name() in vitals.workers else "this worker is not at work"

    open_endpoints(settings, database, hindrance)
    _cut_off_after(runner.stopping)
    spare_the_collector()
    work(runner, marks=MarkFile(settings.data_dir, wiring.redis_url(settings)))


def adapter(
    name: Annotated[str, typer.Argument(help="telegram, matrix, irc, web, pipe, terminal or a plug-in's")],
) -> None:
    """Connect one chat platform. A second process for the same platform stands by."""
    settings = Settings.read()
    start_logging(settings, name)
    kind = load_adapter(name)
    surroundings = Surroundings(settings.data_dir, settings.prefix)
    # A bad setting is reported before Redis is looked for.
    platform = kind.from_settings(surroundings).platform
    wiring.warn_of_unknown_settings()
    database = wiring.connect(settings)

    def hindrance(vitals: Vitals) -> str | None:
        return None if vitals.is_up(platform) else f"{platform} is not connected"

    if not kind.foreground:
        open_endpoints(settings, database, hindrance)
    stopping = threading.Event()
    _cut_off_after(stopping)
    spare_the_collector()
    asyncio.run(attend(lambda: kind.from_settings(surroundings), database, settings, stopping.set))


async def attend(
    make: Callable[[], Adapter],
    database: Database,
    settings: Settings,
    on_signal: Callable[[], None] = lambda: None,
) -> None:
    """Runs an adapter until its input ends or a signal comes."""
    task = asyncio.current_task()
    assert task is not None

    def stop() -> None:
        on_signal()
        # Ctrl-C comes twice under `serve`, and the second must not break into the leave-taking.
        if not task.cancelling():
            task.cancel()

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        while True:
            running = make()
            try:
                return await run_adapter(running, wiring.gateway_to(database, running.platform, settings))
            except LeaseLost:
                log.warning("another process took over this platform", platform=running.platform)


def _cut_off_after(stopping: threading.Event) -> None:
    def watch() -> None:
        stopping.wait()
        time.sleep(TIME_TO_STOP)
        log.warning("stopped without waiting any longer")
        os._exit(0)

    threading.Thread(target=watch, name="cut-off", daemon=True).start()
