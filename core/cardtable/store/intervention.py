"""What an operator changes. Each change is an input, which a worker applies in its table's order."""

from cardtable.store.database import Database
from cardtable.store.formats import read_input, read_set_aside, write_input
from cardtable.table.model.inputs import Input


def send(database: Database, table: str, given: Input) -> None:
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
