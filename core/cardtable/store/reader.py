"""What a table may read from Redis while it works."""

from cardtable.store.database import Database
from cardtable.store.formats import FORMAT, read_recap, read_table, require_known
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import DeliveryStatus, Recap, Slot


def slot_key(slot: Slot) -> str:
    return f"ct:{slot.shelf}:{slot.owner}"


class RedisReader:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, slot: Slot) -> str:
        with self._database.reaching() as redis:
            return redis.hget(slot_key(slot), slot.name) or ""

    def table(self, table: str) -> tuple[Table, str] | None:
        with self._database.reaching() as redis:
            number, stored, saved = redis.hmget(f"ct:table:{table}", "format", "table", "game")
        return (read_table(table, number, stored), saved or "") if stored else None

    def statistics(self, chat: str) -> dict[str, str]:
        with self._database.reaching() as redis:
            figures: dict[str, str] = redis.hgetall(f"ct:stats:{chat}")
        require_known(figures.pop("format", FORMAT), "statistics")
        return figures

    def history(self, chat: str) -> list[Recap]:
        with self._database.reaching() as redis:
            return [read_recap(stored) for stored in redis.lrange(f"ct:history:{chat}", 0, -1)]

    def log(self, name: str) -> list[str]:
        with self._database.reaching() as redis:
            return list(redis.lrange(f"ct:log:{name}", 0, -1))

    def attendance(self, table: Table) -> DeliveryStatus:
        platforms = [chat.platform for chat in table.chats]
        with self._database.reaching() as redis, redis.pipeline() as both:
            both.hgetall(f"ct:sent:{table.id}").mget("ct:serving", *(f"ct:up:{name}" for name in platforms))
            sent, (serving, *starts), seen = both.hgetall("ct:platforms").execute()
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
        )
