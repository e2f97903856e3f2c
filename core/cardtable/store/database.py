"""The connection to Redis, its scripts, and the RQ queue that wakes workers."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Self, TypeAlias

from redis import Redis, RedisError
from redis.exceptions import NoScriptError
from rq import Queue
from rq.serializers import JSONSerializer

from cardtable.store.connections import client_factory
from cardtable.store.errors import Unavailable
from cardtable.store.formats import FORMAT

__all__ = ["DRAIN_JOB", "QUEUE", "Argument", "Database", "Unavailable", "script_source"]

Argument: TypeAlias = str | bytes | int

QUEUE = "cardtable"
#: Jobs are enqueued by name, and take no arguments.
DRAIN_JOB = "cardtable_workers.jobs.drain"

_WAIT_FOR_REPLICAS_MS = 1000
_INCLUDE = re.compile(r"^--include (\w+)$", re.MULTILINE)


class Database:
    """`connect(decode_responses=…)` makes a client. A script returns once `replicas` have its effect."""

    def __init__(self, connect: Callable[..., Redis], replicas: int = 0) -> None:
        self.connect = connect
        self.replicas = replicas
        #: Typed loosely, since redis-py's annotations also cover its asynchronous client.
        self.redis: Any = connect(decode_responses=True)
        self._queue = Queue(QUEUE, connection=connect(decode_responses=False), serializer=JSONSerializer)
        self._replicas_lag = False

    @classmethod
    def at(cls, url: str, replicas: int = 0) -> Self:
        return cls(client_factory(url), replicas)

    def run(self, script: str, *arguments: Argument) -> Any:
        return self._run(_script(script), arguments)

    def run_many(self, script: str, calls: Iterable[Sequence[Argument]]) -> list[Any]:
        """Runs a script once for each list of arguments, in order and as one step."""
        arguments = [each for call in calls for each in (len(call), *call)]
        return self._run(_script(script, repeated=True), arguments) if arguments else []

    def inspect(self, script: str, *arguments: Argument) -> Any:
        """Runs a script whose result no player is shown, without waiting for replicas."""
        with self.reaching():
            return self._evaluate(_script(script), arguments)

    def now(self) -> int:
        """Redis's clock, in milliseconds."""
        return int(self.inspect("now"))

    def await_replicas(self) -> None:
        """Returns once enough replicas have all that was written so far, by anyone."""
        if self.replicas:
            self._replicated(None, ())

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
            unavailable = Unavailable.of(error)
            if unavailable.cause == "read_only":
                # A demoted primary keeps its connections, while its name may lead to the new one.
                self._reconnect()
            raise unavailable from None

    def _run(self, script: "_Script", arguments: Sequence[Argument]) -> Any:
        if not self.replicas:
            with self.reaching():
                return self._evaluate(script, arguments)
        if self._replicas_lag:
            # Otherwise each retry would write more that cannot be acknowledged.
            self.await_replicas()
        return self._replicated(script, arguments)

    def _replicated(self, script: "_Script | None", arguments: Sequence[Argument]) -> Any:
        """All on one connection, so that the server that confirms is the one that ran the script."""
        with self.reaching() as redis, redis.pipeline(transaction=False) as steps:
            if script:
                steps.eval(script.source, 0, *arguments)
            # WAIT covers only its own connection's writes. A message is replicated, and costs no disk write.
            steps.publish("ct:barrier", "").execute_command("WAIT", self.replicas, _WAIT_FOR_REPLICAS_MS)
            result, *_, in_step = steps.execute()
        self._replicas_lag = in_step < self.replicas
        if self._replicas_lag:
            # They may be following another primary by now.
            self._reconnect()
            raise Unavailable.because("replicas")
        return result

    def _evaluate(self, script: "_Script", arguments: Sequence[Argument]) -> Any:
        try:
            return self.redis.evalsha(script.sha, 0, *arguments)
        except NoScriptError:
            return self.redis.eval(script.source, 0, *arguments)

    def _reconnect(self) -> None:
        for client in (self.redis, self._queue.connection):
            client.connection_pool.disconnect(inuse_connections=False)


def script_source(name: str) -> str:
    """For a caller that needs a client of its own."""
    return _script(name).source


class _Script(NamedTuple):
    source: str
    sha: str


@cache
def _script(name: str, *, repeated: bool = False) -> _Script:
    body = _source(name)
    if repeated:
        body = f"local function once()\n{body}\nend\n{_source('lib/repeat')}"
    source = f"local FORMAT = '{FORMAT}'\n{_source('prelude')}{body}"
    return _Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())


def _source(name: str) -> str:
    """A line `--include NAME` stands for scripts/lib/NAME.lua."""
    text = (files("cardtable.store") / "scripts" / f"{name}.lua").read_text("utf-8")
    return _INCLUDE.sub(lambda line: _source(f"lib/{line[1]}"), text)
