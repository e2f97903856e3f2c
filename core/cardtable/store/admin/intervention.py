"""What an operator changes. Each change is an input, which a worker applies in its table's order."""

import re
from itertools import islice

from cardtable.plugin import NewerFormat
from cardtable.plugin.chance import commitment
from cardtable.store import salvage
from cardtable.store.commits import KEPT
from cardtable.store.database import Database
from cardtable.store.formats import read_input, read_set_aside, write_input, write_table
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Table

#: What a table's counters start from when its own are lost, so that no old button fits a later turn.
_PAST_ANY_TURN = 1_000_000
_OF_THE_GAME = ("message", "page", "tick", "end", "repeat", "rewind", "abandon")


def send(database: Database, table: str, given: Input) -> None:
    """A parked table is tried again at once, so if it is parked after this, it still cannot be served."""
    with database.reaching() as redis:
        redis.zrem("ct:parked", table)
    database.wake_worker(database.run("notify", "", given.origin, write_input(given), table))


def is_waiting(database: Database, table: str, given: Input) -> bool:
    with database.reaching() as redis:
        inbox: list[str] = redis.lrange(f"ct:inbox:{table}", 0, -1)
    body = write_input(given).decode()
    return any(stored.endswith(body) for stored in inbox)


def retry(database: Database, stored: str) -> Input | None:
    """Queues a set-aside input again, as of now. None means that someone else just did."""
    item = read_set_aside(stored)
    given = read_input(item.stored)
    given.at = 0
    if not database.run("retry", stored, item.table, given.origin, write_input(given)):
        return None
    database.wake_worker()
    return given


def abandon(database: Database, table: str) -> Input:
    """Throws away the game of a table that no worker can serve, and the commands that wait for it.

    Returns the input by which the table then tells its chats, and frees its players.
    """
    with database.reaching() as redis:
        is_hash = redis.type(f"ct:table:{table}") == "hash"
        stored = (redis.hget(f"ct:table:{table}", "table") if is_hash else None) or ""
        inbox = redis.lrange(f"ct:inbox:{table}", 0, -1)
        for secret in re.findall(r'"secret":"([0-9a-f]{64})"', stored):
            if redis.ttl(log := f"ct:log:{commitment(secret)[:16]}") == -1:
                redis.expire(log, KEPT["log"])
    fields = salvage.readable_fields(stored)
    turn, clocks = (_past(fields.get(name)) for name in ("turn", "clocks"))
    fresh = Table(table, salvage.chats_of(table, stored, inbox), turn=turn, clocks=clocks)
    notice = Input("abandon", note=" ".join(_people_at(database, table)))
    old = [each for each in inbox if not _outlasts_the_game(each)]
    database.run("abandon", table, write_table(fresh), write_input(notice), *old)
    database.wake_worker()
    return notice


def _past(counter: object) -> int:
    return counter + 1 if isinstance(counter, int) and counter >= 0 else _PAST_ANY_TURN


def _outlasts_the_game(stored: str) -> bool:
    """Such as an erasure."""
    try:
        return read_input(stored).kind not in _OF_THE_GAME
    except NewerFormat:
        return False


def _people_at(database: Database, table: str) -> list[str]:
    """By their own records, since the table's list of them may be lost."""
    people: set[str] = set()
    with database.reaching() as redis:
        keys = redis.scan_iter("ct:player:*", count=1000, _type="hash")
        while some := list(islice(keys, 500)):
            with redis.pipeline(transaction=False) as reads:
                for key in some:
                    reads.hget(key, "tables")
                records = zip(some, reads.execute(), strict=True)
            people.update(
                key.removeprefix("ct:player:") for key, record in records if table in (record or "")
            )
    return sorted(people)
