"""The posts that wait for one platform, in a lane for each recipient."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cardtable.chat import Batch, Post
from cardtable.plugin import NewerFormat
from cardtable.store.database import Database
from cardtable.store.formats import StoredPost, read_post
from cardtable.table.model.chat import Chat


@dataclass(frozen=True, slots=True)
class Delivery:
    """A batch in hand. It stays in its `lane` until it is settled. `tables` are those that wrote it.

    It is `repeated` if it was taken before, and so may have been sent in part.
    """

    lane: str
    batch: Batch
    tables: frozenset[str]
    repeated: bool = field(default=False, compare=False)


class Outbox:
    def __init__(self, database: Database, platform: str, holder: str) -> None:
        self._database = database
        self._platform = platform
        self._holder = holder
        #: The lanes whose next post is in a newer format. They stay queued for a newer release.
        self.unreadable: frozenset[str] = frozenset()

    def lane_of(self, user: str) -> str:
        """The lane of a user's private posts."""
        return Chat.of_user(self._platform, user).id

    def waiting_lanes(self) -> list[str]:
        """All of them, the longest waiting first."""
        with self._database.reaching() as redis:
            lanes = list(redis.zrange(f"ct:pending:{self._platform}", 0, -1))
        # An operator may have dropped the post since.
        self.unreadable = self.unreadable.intersection(lanes)
        return lanes

    def fresh_lanes(self, seconds: float) -> list[str]:
        """Waits for lanes that were empty to get a post. It may miss some, which `waiting_lanes` has."""
        key = f"ct:fresh:{self._platform}"
        with self._database.reaching() as redis, redis.pipeline(transaction=False) as both:
            first, rest = both.blpop([key], seconds).lpop(key, 1000).execute()
        return [*(first[1:] if first else ()), *(rest or ())]

    def take(self, lane: str, most: int) -> Delivery | None:
        """The same batch comes back until it is settled."""
        return next(iter(self.take_each([lane], most)), None)

    def take_each(self, lanes: Sequence[str], most: int, *, afresh: bool = False) -> list[Delivery]:
        """As `take`, for several lanes. Batches of which nothing was sent may be taken `afresh`, and grow."""
        return self._take(most, "refix" if afresh else "fix", lanes) if lanes else []

    def peek(self, lanes: Sequence[str], most: int) -> list[Delivery]:
        """What waits in some lanes, only to look at."""
        return self._take(most, "peek", lanes) if lanes else []

    def take_all(self, most: int, but: Iterable[str] = ()) -> list[Delivery]:
        """A batch from each lane `but` those named, for an adapter that merges nothing."""
        return self._take(most, "all", [*but, *self.unreadable])

    def settle(self, deliveries: Sequence[Delivery], *, delivered: bool = True) -> bool:
        """Starts the clocks of the prompts that were delivered. Returns whether those lanes hold more."""
        return bool(self.settle_each(deliveries, delivered=delivered))

    def settle_each(self, deliveries: Sequence[Delivery], *, delivered: bool = True) -> list[str]:
        """As `settle`, but returns the lanes that hold more."""
        arguments: list[str | int] = [self._platform, int(delivered)]
        for delivery in deliveries:
            arguments += (delivery.lane, delivery.batch.posts[0].id, len(delivery.batch.posts))
        return list(self._database.run("settle", *arguments)) if deliveries else []

    def mute(self, lane: str) -> None:
        """Notes that the lane's chat refuses posts for now. The note lapses when its batch is settled."""
        self._database.run("mute", self._platform, lane)

    def _take(
        self, most: int, mode: Literal["all", "peek", "fix", "refix"], lanes: Sequence[str]
    ) -> list[Delivery]:
        deliveries = []
        for lane, moved, repeated, items in self._database.run(
            "take", self._platform, self._holder, most, mode, *lanes
        ):
            if not (readable := _readable(items)):
                self.unreadable |= {lane}
                continue
            if lane in self.unreadable:
                self.unreadable -= {lane}
            tables, stored = zip(*readable, strict=True)
            to = replace(stored[-1].to, chat=moved) if moved else stored[-1].to
            batch = Batch(to, tuple([each.post for each in stored]))
            deliveries.append(Delivery(lane, batch, frozenset(tables), bool(repeated)))
        return deliveries


def written_at(post: Post) -> tuple[int, int]:
    """The millisecond of the commit that stored a post, and its number among all posts."""
    moment, _, number = post.id.partition("-")
    return int(moment), int(number)


def _readable(items: Iterable[str]) -> list[tuple[str, StoredPost]]:
    """The posts before the first that this release cannot read."""
    posts = []
    for item in items:
        try:
            posts.append(read_post(item))
        except (NewerFormat, ValueError):
            break
    return posts
