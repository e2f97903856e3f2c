"""A worker's side of Redis: claiming tables, committing them, and sweeping."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NewType, TypeAlias

from pydantic import TypeAdapter

from cardtable.store.database import Argument, Database, Unavailable
from cardtable.store.formats import read_table
from cardtable.table.model.state import Table

__all__ = ["Argument", "Claim", "Commit", "Exchange", "NewPost", "Parked", "Rewind", "Sweep"]

#: A table's `Changes`, checked and encoded by `commit_of`.
Commit = NewType("Commit", bytes)
#: What a look at the timeline found: nothing, an earlier state, or an empty Redis where there were games.
Rewind: TypeAlias = Literal["", "rewound", "emptied"]


class Claim(NamedTuple):
    """A table on a lease. `lapses` counts the workers that died with its first input in hand."""

    id: str
    version: str
    format: str
    table: str
    game: str
    lapses: int
    inputs: list[str]

    def load(self) -> tuple[Table, str]:
        return read_table(self.id, self.format, self.table), self.game


@dataclass(slots=True)
class NewPost:
    """The script gives it its id. Its delivery starts the clock numbered `clock`."""

    platform: str
    lane: str
    clock: int
    body: bytes


@dataclass(slots=True)
class Parked:
    """A table that this worker cannot serve. `posts` say so, unless its chats have just been told."""

    id: str
    posts: list[NewPost] = field(default_factory=list)


@dataclass(slots=True)
class _Request:
    wanted: int
    mark: int
    handed_back: list[str]
    parked: list[Parked]


@dataclass(frozen=True, slots=True)
class Exchange:
    """`committed` says of each commit whether it held. `ready` counts the tables that still wait.

    `refused` says, by position, why a commit can never be stored. Its table stays on this worker's lease.
    """

    now: int
    committed: list[int]
    claims: list[Claim]
    ready: int
    needs_job: bool
    refused: dict[int, str] = field(default_factory=dict)
    mark: int = 0
    rewind: Rewind = ""


class Sweep(NamedTuple):
    mark: int
    rewind: Rewind


_REQUEST = TypeAdapter(_Request)


def exchange(
    database: Database,
    wanted: int,
    commits: Sequence[Commit] = (),
    handed_back: Sequence[str] = (),
    parked: Sequence[str | Parked] = (),
    mark: int = 0,
) -> Exchange:
    """`mark` is that of the last exchange, by which a rewind since then is found. 0 looks for none."""
    to_park = [Parked(each) if isinstance(each, str) else each for each in parked]
    request = _REQUEST.dump_json(_Request(wanted, mark, list(handed_back), to_park))
    now, results, claims, ready, needs_job, head, rewind = database.run("exchange", request, *commits)
    return Exchange(
        int(now),
        [int(result == 1) for result in results],
        [Claim(*claim) for claim in claims],
        ready,
        bool(needs_job),
        {position: result for position, result in enumerate(results) if isinstance(result, str)},
        int(head),
        rewind,
    )


def wait_for_work(database: Database, seconds: float) -> bool:
    """Whether a table became ready meanwhile."""
    with database.reaching() as redis:
        return redis.blpop(["ct:bell"], seconds) is not None


def sweep(database: Database, worker: str, *, beat: bool, was_down: bool, mark: int = 0) -> Sweep:
    needs_job, head, rewind = database.run("sweep", worker, int(beat), int(was_down), mark)
    with suppress(Unavailable):
        database.wake_worker(needs_job)
    return Sweep(int(head), rewind)


def sign_off(database: Database, worker: str) -> None:
    """When the last worker goes, the service is down, and no turn that spans that may be lost."""
    with database.reaching() as redis:
        redis.zrem("ct:workers", worker)
        if not redis.zcard("ct:workers"):
            redis.delete("ct:serving")
