"""What a table reads from outside itself, and what it asks to have written in its commit."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from pydantic import JsonValue

from cardtable.chat import Line, Post
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Table


class Slot(NamedTuple):
    """Where a record is kept: with a player, or for a short while under a link's code or a guesser."""

    shelf: Literal["player", "link"]
    owner: str
    name: str


@dataclass(frozen=True, slots=True)
class Recap:
    """A hand as the table saw it. `people` are the ids of those whom it may name."""

    lines: tuple[Line, ...]
    people: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DeliveryStatus:
    """`delivered` holds, by chat, the number of the last clock whose prompt arrived there, and when.

    `up_since` holds the platforms that seem up, with the later of their start and the service's, and
    `last_seen` when each of those last gave a sign of life.
    """

    delivered: Mapping[str, tuple[int, int]]
    up_since: Mapping[str, int]
    last_seen: Mapping[str, int]


class StoreReader(Protocol):
    def record(self, slot: Slot) -> str: ...
    def table(self, table: str) -> tuple[Table, str] | None: ...
    def statistics(self, chat: str) -> Mapping[str, str]: ...
    def history(self, chat: str) -> Sequence[Recap]: ...
    def log(self, name: str) -> Sequence[str]: ...
    def attendance(self, table: Table) -> DeliveryStatus: ...


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A post gets its id in the commit. Its delivery starts the clock numbered `clock`."""

    to: Chat
    post: Post
    popup: bool = False
    clock: int = 0


class Count(NamedTuple):
    chat: str
    person: str
    name: str
    how: Literal["add", "best", "set"]
    value: int | str


class CommitFirst(Exception):
    """The input reads what earlier inputs are about to write, so it waits for the next commit."""


@dataclass(slots=True)
class Transaction:
    """The commit holds only if every record in `read` is still as it was."""

    archive: StoreReader
    read: dict[Slot, str] = field(default_factory=dict)
    written: dict[Slot, str] = field(default_factory=dict)
    posts: list[Outgoing] = field(default_factory=list)
    passed_on: list[tuple[str, Input]] = field(default_factory=list)
    log: list[tuple[str, str]] = field(default_factory=list)
    closed_logs: list[str] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    recaps: list[tuple[str, Recap]] = field(default_factory=list)
    erased: list[str] = field(default_factory=list)
    moves: int = 0

    def get(self, slot: Slot) -> dict[str, JsonValue]:
        if slot not in self.read:
            self.read[slot] = self.archive.record(slot)
        record: dict[str, JsonValue] = json.loads(self.written.get(slot, self.read[slot]) or "{}")
        return record

    def put(self, slot: Slot, record: Mapping[str, JsonValue]) -> None:
        """An empty record is deleted."""
        if record != self.get(slot):
            self.written[slot] = json.dumps(record, separators=(",", ":")) if record else ""

    def committed(self) -> StoreReader:
        if self.log or self.counts or self.recaps or self.erased:
            raise CommitFirst
        return self.archive
