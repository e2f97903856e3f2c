"""What an operator reads: tables, by any of their names, and the inputs that were set aside."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from cardtable.plugin import NewerFormat
from cardtable.store.database import Database
from cardtable.store.formats import SetAside, read_set_aside, read_table
from cardtable.table.model.chat import Chat
from cardtable.table.model.state import Table

_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Stored:
    """`table` is None if this release cannot read it. `waiting` counts its inbox."""

    id: str
    table: Table | None
    saved: str
    waiting: int
    parked: bool


def table_ids(database: Database, *, closed_too: bool) -> list[str]:
    with database.reaching() as redis:
        ids = {name for name, _ in redis.hscan_iter("ct:open", count=1000)}
        ids.update(redis.zrange("ct:parked", 0, -1))
        if closed_too:
            ids.update(key.removeprefix("ct:table:") for key in redis.scan_iter("ct:table:*", count=1000))
    return sorted(ids)


def open_tables_by_platform(database: Database) -> Counter[str]:
    with database.reaching() as redis:
        shared_by = [set(platforms.split()) for _, platforms in redis.hscan_iter("ct:open", count=1000)]
    return Counter(platform for platforms in shared_by for platform in platforms)


def is_parked(database: Database, table: str) -> bool:
    with database.reaching() as redis:
        return redis.zscore("ct:parked", table) is not None


def ids_named(database: Database, name: str) -> list[str]:
    """`name` is a table's id, the start of one, or `platform:id` of a chat or a user."""
    platform, _, address = name.partition(":")
    with database.reaching() as redis:
        if not address:
            ids = [name.lower()]
        else:
            # IRC's ids are kept in small letters.
            spellings = product((platform, platform.lower()), (address, address.lower()))
            chats = [of(*each).id for each in spellings for of in (Chat.of_group, Chat.of_user)]
            ids = [redis.get(f"ct:alias:{chat}") or chat for chat in chats]
        for each in ids:
            if redis.exists(f"ct:table:{each}", f"ct:inbox:{each}"):
                return [each]
    return [each for each in table_ids(database, closed_too=True) if name and each.startswith(name.lower())]


def read_tables(database: Database, ids: list[str]) -> Iterator[Stored]:
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        with database.reaching() as redis, redis.pipeline(transaction=False) as reads:
            for name in some:
                reads.hmget(f"ct:table:{name}", "format", "table", "game")
                reads.llen(f"ct:inbox:{name}").zscore("ct:parked", name)
            replies = iter(reads.execute(raise_on_error=False))
        for name, fields, inbox, parked in zip(some, replies, replies, replies, strict=True):
            # A key of the wrong type gives an error.
            number, stored, saved = fields if isinstance(fields, list) else ("", "damaged", "")
            waiting = inbox if isinstance(inbox, int) else 0
            try:
                table = read_table(name, number or "", stored)
            except NewerFormat:
                table = None
            yield Stored(name, table, saved or "", waiting, parked is not None)


def set_aside_inputs(database: Database) -> dict[str, SetAside]:
    """The oldest first, by how each is stored. Raises `NewerFormat`."""
    with database.reaching() as redis:
        return {stored: read_set_aside(stored) for stored in redis.lrange("ct:aside", 0, -1)}


def is_known(database: Database, person: Chat) -> bool:
    if any(item.person == person.id for item in set_aside_inputs(database).values()):
        return True
    (own,) = read_tables(database, [person.id])
    with database.reaching() as redis:
        records = redis.exists(*(f"ct:{shelf}:{person.id}" for shelf in ("player", "notes", "link", "out")))
    return bool(records or own.waiting or own.table is None or own.table.chats)


def tables_that_know(database: Database, person: Chat) -> list[str]:
    """Their own comes first, since it passes word on to the others."""
    (own,) = read_tables(database, [person.id])
    with database.reaching() as redis:
        seated, following = redis.hmget(f"ct:player:{person.id}", "tables", "following")
    others = [
        table for record in (seated, following) for table in json.loads(record or "{}").get("tables", ())
    ]
    linked = [own.table.linked_to] if own.table and own.table.linked_to else []
    return [person.id, *others, *linked]
