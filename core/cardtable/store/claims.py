"""A worker's side of Redis: claiming tables, committing them, and sweeping."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cardtable.store.database import Database
from cardtable.store.formats import read_table
from cardtable.table.model.state import Table

Argument: TypeAlias = str | bytes | int
#: The arguments of one commit, in the order in which exchange.lua reads them.
Commit: TypeAlias = list[Argument]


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


@dataclass(frozen=True, slots=True)
class Exchange:
    """`committed` says of each commit whether it held. `ready` counts the tables that still wait."""

    now: int
    committed: list[int]
    claims: list[Claim]
    ready: int
    needs_job: bool


def exchange(
    database: Database,
    wanted: int,
    commits: Sequence[Commit] = (),
    handed_back: Sequence[str] = (),
    parked: Sequence[str] = (),
) -> Exchange:
    arguments: list[Argument] = [wanted, len(commits)]
    for commit in commits:
        arguments += (len(commit), *commit)
    arguments += (len(handed_back), *handed_back, len(parked), *parked)
    now, committed, claims, ready, needs_job = database.run("exchange", *arguments)
    return Exchange(int(now), committed, [Claim(*claim) for claim in claims], ready, bool(needs_job))


def wait_for_bell(database: Database, seconds: float) -> bool:
    """Whether a table became ready meanwhile."""
    with database.reaching() as redis:
        return redis.blpop(["ct:bell"], seconds) is not None


def sweep(database: Database, worker: str, *, beat: bool, was_down: bool) -> None:
    database.wake_worker(database.run("sweep", worker, int(beat), int(was_down)))


def sign_off(database: Database, worker: str) -> None:
    """When the last worker goes, the service is down, and no turn that spans that may be lost."""
    with database.reaching() as redis:
        redis.zrem("ct:workers", worker)
        if not redis.zcard("ct:workers"):
            redis.delete("ct:serving")
