"""What an operator may throw away: posts that cannot be delivered, and the records of old games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cardtable.chat import Recipient
from cardtable.plugin import NewerFormat
from cardtable.store.commits import KEPT
from cardtable.store.database import Database
from cardtable.store.formats import read_post

_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Lane:
    """The posts that wait for one recipient. `to` is None if this release cannot read the first."""

    platform: str
    id: str
    to: Recipient | None
    posts: int
    age_seconds: float
    muted: bool


def waiting_lanes(database: Database) -> Iterator[Lane]:
    """By platform, the longest waiting first."""
    now = database.now()
    with database.reaching() as redis:
        for key in sorted(redis.scan_iter("ct:pending:*", count=1000)):
            platform = key.removeprefix("ct:pending:")
            muted = dict(redis.zrange(f"ct:muted:{platform}", 0, -1, withscores=True))
            for lane, since in redis.zrange(key, 0, -1, withscores=True):
                with redis.pipeline() as both:
                    count, first = both.llen(f"ct:out:{lane}").lindex(f"ct:out:{lane}", 0).execute()
                if count:
                    age = max(0, now - since) / 1000
                    yield Lane(platform, lane, _recipient(first), count, age, muted.get(lane) == since)


def drop_posts(database: Database, lane: Lane) -> int:
    return int(database.run("drop_posts", lane.platform, lane.id))


def prune(database: Database, days: float) -> tuple[int, int]:
    """Deletes the finished games' records and the chats' histories that have been idle that long, and counts
    each. It works on a Redis that is full.
    """
    return _delete_idle(database, "ct:log:*", days), _delete_idle(database, "ct:history:*", days)


def _delete_idle(database: Database, pattern: str, days: float) -> int:
    """Their age shows in the time that they have left. A running game's record has no such time."""
    deleted = 0
    with database.reaching() as redis:
        keys = redis.scan_iter(pattern, count=1000)
        while some := list(islice(keys, _AT_ONCE)):
            with redis.pipeline(transaction=False) as reads:
                for key in some:
                    reads.ttl(key)
                lives = reads.execute()
            old = [
                key for key, life in zip(some, lives, strict=True) if 0 <= life <= KEPT["log"] - days * 86400
            ]
            deleted += redis.delete(*old) if old else 0
    return deleted


def _recipient(stored: str) -> Recipient | None:
    try:
        return read_post(stored)[1].to
    except (NewerFormat, ValueError):
        return None
