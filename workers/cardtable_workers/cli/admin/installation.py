"""Attaches an operator's command to Redis, whether or not the service is running."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from redis import BusyLoadingError

from cardtable.plugin import NewerFormat
from cardtable.store.admin import inspection, intervention
from cardtable.store.admin.vitals import read_vitals
from cardtable.store.database import Database, Unavailable
from cardtable.table.model.inputs import Input
from cardtable_adapters.adapter import Fatal
from cardtable_workers.logs import start_logging
from cardtable_workers.runtime import supervisor, wiring
from cardtable_workers.runtime.private_redis import HOW_TO_INSTALL, PrivateRedis, redis_program
from cardtable_workers.settings import Settings
from cardtable_workers.table_runner import TableRunner

_PATIENCE = 20.0


@dataclass(frozen=True)
class Installation:
    """`stopped` says that `serve` is not running, and its Redis was started for this command."""

    settings: Settings
    database: Database
    stopped: bool

    def see_through(self, given: Input, tables: Sequence[str]) -> bool:
        """Whether each table took `given` soon. With no worker running, this process does the work."""
        until = time.monotonic() + _PATIENCE
        while waiting := [table for table in tables if intervention.is_waiting(self.database, table, given)]:
            if time.monotonic() > until or all(
                inspection.is_parked(self.database, table) for table in waiting
            ):
                return False
            if self.stopped or not read_vitals(self.database).workers:
                TableRunner(self.database, wiring.table_config(self.settings), linger=0).drain()
            time.sleep(0.05)
        return True


@contextmanager
def attach() -> Iterator[Installation]:
    settings = Settings.read()
    start_logging(settings, "operator")
    if settings.redis_url is None and not PrivateRedis(settings.data_dir).folder.is_dir():
        raise Fatal(
            f"Nothing has been served from {settings.data_dir}. Run `cardtable serve` first,"
            " or set CARDTABLE_DATA_DIR or CARDTABLE_REDIS_URL as the service has them"
        )
    with attach_with(settings) as installation:
        yield installation


@contextmanager
def attach_with(settings: Settings) -> Iterator[Installation]:
    """Raises `Fatal` if Redis is away, then or later."""
    redis, private = [], PrivateRedis(settings.data_dir)
    if settings.redis_url is None and not private.answers():
        if (program := redis_program()) is None:
            raise Fatal(HOW_TO_INSTALL)
        redis.append(supervisor.start_redis(private, program, quietly=True))
    try:
        database = wiring.connect(settings)
        _wait_until_loaded(database)
        yield Installation(settings, database, stopped=any(child.process for child in redis))
    except Unavailable as error:
        if error.cause != "away":
            raise Fatal(str(error)) from None
        advice = (
            "start it, or correct CARDTABLE_REDIS_URL" if settings.redis_url else f"see {private.log_path}"
        )
        raise Fatal(f"Redis is not available ({str(error).rstrip('.')}): {advice}") from None
    except NewerFormat as error:
        raise Fatal(f"A newer release wrote this ({error}): upgrade cardtable here") from None
    finally:
        supervisor.stop(redis, 10)
        private.give_up_charge()


def _wait_until_loaded(database: Database) -> None:
    with database.reaching() as redis:
        while True:
            try:
                redis.dbsize()
                return
            except BusyLoadingError:
                time.sleep(0.1)
