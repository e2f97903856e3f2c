"""What a table may read from Redis while it works."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardtable.store.database import Database, Unavailable
from cardtable.store.formats import FORMAT, read_recap, read_table, require_known
from cardtable.store.rankings import read_excerpt
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import DeliveryStatus, Recap, Slot


def slot_key(slot: Slot) -> str:
    return f"ct:{slot.shelf}:{slot.owner}"


class WrongType(Exception):
    """A key holds something else than it should. Unlike an outage, waiting will not mend it."""


class RedisReader:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, slot: Slot) -> str:
        with self._reading() as redis:
            return redis.hget(slot_key(slot), slot.name) or ""

    def table(self, table: str) -> tuple[Table, str] | None:
        with self._reading() as redis:
            number, stored, saved = redis.hmget(f"ct:table:{table}", "format", "table", "game")
        return (read_table(table, number, stored), saved or "") if stored else None

    def statistics(self, chat: str) -> dict[str, str]:
        with self._reading() as redis:
            figures: dict[str, str] = redis.hgetall(f"ct:stats:{chat}")
        require_known(figures.pop("format", FORMAT), "statistics")
        return figures

    def excerpt(self, scoreboard: str, people: Sequence[str], name: str, leaders: int) -> dict[str, str]:
        with self._reading():
            return read_excerpt(self._database, scoreboard, people, name, leaders)

    def history(self, chat: str) -> list[Recap]:
        with self._reading() as redis:
            return [read_recap(stored) for stored in redis.lrange(f"ct:history:{chat}", 0, -1)]

    def log(self, name: str) -> list[str]:
        with self._reading() as redis:
            return list(redis.lrange(f"ct:log:{name}", 0, -1))

    def attendance(self, table: Table) -> DeliveryStatus:
        platforms = [chat.platform for chat in table.chats]
        with self._reading() as redis, redis.pipeline() as both:
            both.hgetall(f"ct:sent:{table.id}").mget("ct:serving", *(f"ct:up:{name}" for name in platforms))
            both.hgetall("ct:platforms")
            for source in ("ct:serving", *(f"ct:up:{name}" for name in platforms)):
                both.lrange(f"ct:outages:{source}", 0, -1)
            sent, (serving, *starts), seen, of_service, *of_platforms = both.execute()
        stamps = {chat: stamp.split() for chat, stamp in sent.items()}
        up_since = {
            platform: max(int(start), int(serving))
            for platform, start in zip(platforms, starts, strict=True)
            if start and serving
        }
        return DeliveryStatus(
            {chat: (int(clock), int(time)) for chat, (clock, time) in stamps.items()},
            up_since,
            {platform: int(seen.get(platform, 0)) for platform in up_since},
            {name: _merged([*of_service, *own]) for name, own in zip(platforms, of_platforms, strict=True)},
        )

    @contextmanager
    def _reading(self) -> Iterator[Any]:
        try:
            with self._database.reaching() as redis:
                yield redis
        except Unavailable as error:
            if error.cause == "wrong_type":
                raise WrongType from None
            raise


def _merged(outages: Iterable[str]) -> list[tuple[int, int]]:
    """Each is stored as its start and its end."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted((int(start), int(end)) for start, end in map(str.split, outages)):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
