"""Copies all that cardtable keeps in Redis to a stream, and back. It needs no access to Redis's own files."""

import struct
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import islice
from typing import Any

from redis import ResponseError

from cardtable.store.database import Database, script_source

_HEAD = b"cardtable backup 1\n"
#: The length of a key's name, when it expires or 0, and the length of its value.
_ENTRY = struct.Struct(">IQI")
_STAGED = b"ct-restoring:"
#: They say which processes are alive.
_PASSING = (
    b"ct:workers",
    b"ct:serving",
    b"ct:adapter:",
    b"ct:up:",
    b"ct:web:",
    b"ct:webs",
    b"ct:bell",
    b"ct:probe",
)
_AT_ONCE = 500
_LONGEST_STEP = 300


class BadBackup(Exception):
    """Says why a backup cannot be restored."""


def write_backup(database: Database, stream: BufferedIOBase) -> int:
    """Returns the number of keys. Redis does nothing else while it copies them."""
    count = 0
    stream.write(_HEAD)
    with database.reaching():
        redis = _patient_client(database)
        keys = iter(redis.eval(script_source("dump"), 0))
        while some := list(islice(keys, _AT_ONCE)):
            with redis.pipeline(transaction=False) as reads:
                for key in (key for key, _, value in some if value is None):
                    reads.dump(key)
                later = iter(reads.execute())
            for key, expiry, value in some:
                if (value := value or next(later)) and not key.startswith(_PASSING):
                    stream.write(_ENTRY.pack(len(key), expiry, len(value)) + key + value)
                    count += 1
    stream.write(_ENTRY.pack(0, 0, 0))
    return count


def restore_backup(database: Database, stream: BufferedIOBase) -> int:
    """All or nothing. Each open table is told, and their number is returned. Raises `BadBackup`."""
    with database.reaching():
        redis = _patient_client(database)
        _drop_staged(redis)
        try:
            _stage(redis, _entries(stream))
            tables = int(redis.eval(script_source("swap_in"), 0, _STAGED))
        finally:
            _drop_staged(redis)
    database.await_replicas()
    return tables


def _entries(stream: BufferedIOBase) -> Iterator[tuple[bytes, int, bytes]]:
    def read(size: int) -> bytes:
        if len(data := stream.read(size)) != size:
            raise BadBackup("it is cut short")
        return data

    if stream.readline(len(_HEAD)) != _HEAD:
        raise BadBackup("it is not a backup that this release can read")
    while (sizes := _ENTRY.unpack(read(_ENTRY.size)))[0]:
        yield read(sizes[0]), sizes[1], read(sizes[2])
    # A compressed stream checks its sum only at its end.
    stream.read(1)


def _stage(redis: Any, entries: Iterator[tuple[bytes, int, bytes]]) -> None:
    while some := list(islice(entries, _AT_ONCE)):
        with redis.pipeline(transaction=False) as writes:
            for key, expiry, value in some:
                writes.restore(_STAGED + key, expiry, value, absttl=True)
            errors = [
                each for each in writes.execute(raise_on_error=False) if isinstance(each, ResponseError)
            ]
        if errors and "payload" in str(errors[0]):
            raise BadBackup("a newer Redis made it, or it is damaged")
        if errors:
            raise errors[0]


def _drop_staged(redis: Any) -> None:
    staged = redis.scan_iter(_STAGED + b"*", count=1000)
    while some := list(islice(staged, _AT_ONCE)):
        redis.delete(*some)


def _patient_client(database: Database) -> Any:
    redis: Any = database.connect(decode_responses=False)
    redis.connection_pool.connection_kwargs["socket_timeout"] = _LONGEST_STEP
    return redis
