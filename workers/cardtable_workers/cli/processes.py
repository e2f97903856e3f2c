"""`cardtable worker` and `cardtable adapter`: one process of a larger installation."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import structlog
import typer

from cardtable.store.database import Database
from cardtable_adapters.adapter import Adapter, Surroundings
from cardtable_adapters.registry import load_adapter
from cardtable_adapters.running import LeaseLost, run_adapter
from cardtable_workers.cli import wiring
from cardtable_workers.logs import start_logging
from cardtable_workers.settings import Settings
from cardtable_workers.shift import Shift
from cardtable_workers.worker import work

#: The exit status for a bad setting or login, which no restart will mend.
NEEDS_THE_OPERATOR = 2

log = structlog.get_logger()


def worker() -> None:
    """Run one worker. Any worker serves any table, so add as many as you need."""
    settings = Settings.read()
    start_logging(settings, "worker")
    database = wiring.connect(settings)
    wiring.warn_if_forgetful(database)
    shift = Shift(database, wiring.house_of(settings))
    gc.freeze()
    work(shift)


def adapter(
    name: Annotated[str, typer.Argument(help="telegram, matrix, irc, pipe, terminal or a plug-in's")],
) -> None:
    """Connect one chat platform. A second process for the same platform stands by."""
    settings = Settings.read()
    start_logging(settings, name)
    kind = load_adapter(name)
    surroundings = Surroundings(settings.data_dir, settings.prefix)
    # A bad setting is reported before Redis is looked for.
    kind.from_settings(surroundings)
    database = wiring.connect(settings)
    asyncio.run(attend(lambda: kind.from_settings(surroundings), database, settings))


async def attend(make: Callable[[], Adapter], database: Database, settings: Settings) -> None:
    """Runs an adapter until its input ends or a signal comes."""
    task = asyncio.current_task()
    assert task is not None
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        while True:
            running = make()
            try:
                return await run_adapter(running, wiring.gateway_to(database, running.platform, settings))
            except LeaseLost:
                log.warning("another process took over this platform", platform=running.platform)
