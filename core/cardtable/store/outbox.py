"""The posts that wait for one platform, in a lane for each recipient."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardtable.chat import Batch
from cardtable.store.database import Database
from cardtable.store.formats import read_post


@dataclass(frozen=True, slots=True)
class Delivery:
    """A batch in hand. It stays in its `lane` until it is settled. `tables` are those that wrote it."""

    lane: str
    batch: Batch
    tables: frozenset[str]


class Outbox:
    def __init__(self, database: Database, platform: str, holder: str) -> None:
        self._database = database
        self._platform = platform
        self._holder = holder

    def waiting_lanes(self) -> list[str]:
        """All of them, the longest waiting first."""
        with self._database.reaching() as redis:
            return list(redis.zrange(f"ct:pending:{self._platform}", 0, -1))

    def fresh_lanes(self, seconds: float) -> list[str]:
        """Waits for lanes that were empty to get a post. It may miss some, which `waiting_lanes` has."""
        key = f"ct:fresh:{self._platform}"
        with self._database.reaching() as redis, redis.pipeline(transaction=False) as both:
            first, rest = both.blpop([key], seconds).lpop(key, 1000).execute()
        return [*(first[1:] if first else ()), *(rest or ())]

    def take(self, lane: str, most: int) -> Delivery | None:
        """The same batch comes back until it is settled. Raises `NewerFormat`."""
        return next(iter(self._take(most, most > 1, [lane])), None)

    def take_all(self, most: int) -> list[Delivery]:
        """A batch from each lane, for an adapter that merges nothing."""
        return self._take(most, False, [])

    def settle(self, deliveries: Sequence[Delivery], *, delivered: bool = True) -> bool:
        """Starts the clocks of the prompts that were delivered. Returns whether those lanes hold more."""
        arguments: list[str | int] = [self._platform, int(delivered)]
        for delivery in deliveries:
            arguments += (delivery.lane, delivery.batch.posts[0].id, len(delivery.batch.posts))
        return bool(self._database.run("settle", *arguments))

    def _take(self, most: int, fixed: bool, lanes: list[str]) -> list[Delivery]:
        deliveries = []
        for lane, moved, items in self._database.run(
            "take", self._platform, self._holder, most, int(fixed), *lanes
        ):
            tables, parcels = zip(*map(read_post, items), strict=True)
            to = replace(parcels[-1].to, chat=moved) if moved else parcels[-1].to
            deliveries.append(
                Delivery(lane, Batch(to, tuple(each.post for each in parcels)), frozenset(tables))
            )
        return deliveries
