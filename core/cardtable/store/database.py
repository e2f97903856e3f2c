"""The connection to Redis, its scripts, and the RQ queue that wakes workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, Self

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.commands.core import Script
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from cardtable.table.processor import StoreDown

QUEUE = "cardtable"
#: Jobs are enqueued by name, and take no arguments.
DRAIN_JOB = "cardtable_workers.jobs.drain"


class Unavailable(StoreDown):
    """Redis did not answer, or refused to write. Whatever was asked may be asked again."""


class Database:
    """`connect(decode_responses=…)` makes a new client."""

    def __init__(self, connect: Callable[..., Redis]) -> None:
        self.connect = connect
        #: Typed loosely, since redis-py's annotations also cover its asynchronous client.
        self.redis: Any = connect(decode_responses=True)
        self._queue = Queue(QUEUE, connection=connect(decode_responses=False), serializer=JSONSerializer)
        self._scripts: dict[str, Script] = {}

    @classmethod
    def at(cls, url: str) -> Self:
        def connect(*, decode_responses: bool) -> Redis:
            # Callers retry for as long as it takes, and know what is safe to repeat.
            return Redis.from_url(
                url,
                decode_responses=decode_responses,
                socket_timeout=5,
                socket_connect_timeout=2,
                retry=Retry(NoBackoff(), 0),
            )

        return cls(connect)

    def run(self, script: str, *arguments: str | bytes | int) -> Any:
        if script not in self._scripts:
            folder = files("cardtable.store") / "scripts"
            source = "".join((folder / f"{name}.lua").read_text("utf-8") for name in ("prelude", script))
            self._scripts[script] = self.redis.register_script(source)
        with self.reaching():
            return self._scripts[script](args=arguments)

    def now(self) -> int:
        """Redis's clock, in milliseconds."""
        return int(self.run("now"))

    def wake_worker(self, needed: int = 1) -> None:
        """A lost wake-up costs only time: every worker's sweep sends another."""
        if needed:
            with self.reaching():
                self._queue.enqueue(DRAIN_JOB, job_timeout=-1, result_ttl=0, failure_ttl=3600)

    @contextmanager
    def reaching(self) -> Iterator[Any]:
        """Gives the client, and turns its errors into `Unavailable`."""
        try:
            yield self.redis
        except (RedisError, OSError) as error:
            raise Unavailable(f"{type(error).__name__}: {error}") from None
