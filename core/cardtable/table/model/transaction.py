"""What a table reads from outside itself, and what it asks to have written in its commit."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from pydantic import JsonValue

from cardtable.chat import Line, Post
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.pages import PageOutput
from cardtable.table.model.state import Table
from cardtable.table.model.stored_text import StoredText


class Slot(NamedTuple):
    """Where a record is kept: with a player, or for a short while under a link's code or a guesser."""

    shelf: Literal["player", "link", "web"]
    owner: str
    name: str


@dataclass(frozen=True, slots=True)
class Recap:
    """A hand as the table saw it, as `text`, or in format 1 as `lines`.

    `people` are the ids of those whom it may name.
    """

    lines: tuple[Line, ...]
    people: tuple[str, ...]
    text: StoredText | None = None


@dataclass(frozen=True, slots=True)
class DeliveryStatus:
    """`delivered` holds, by chat, the number of the last clock whose prompt arrived there, and when.

    `up_since` holds the platforms that seem up, with the later of their start and the service's, and
    `last_seen` when each of those last gave a sign of life.
    """

    delivered: Mapping[str, tuple[int, int]]
    up_since: Mapping[str, int]
    last_seen: Mapping[str, int]
    #: By platform, the finished stretches in which it or the service was down.
    outages: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)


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

    reader: StoreReader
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
    pages: PageOutput = field(default_factory=PageOutput)

    def get(self, slot: Slot) -> dict[str, JsonValue]:
        if slot not in self.read:
            self.read[slot] = self.reader.record(slot)
        record: dict[str, JsonValue] = json.loads(self.written.get(slot, self.read[slot]) or "{}")
        return record

    def put(self, slot: Slot, record: Mapping[str, JsonValue]) -> None:
        """An empty record is deleted."""
        if record != self.get(slot):
            self.written[slot] = json.dumps(record, separators=(",", ":"), allow_nan=False) if record else ""

    def notify(self, table: str, notice: Input) -> None:
        """Queues an input for another table."""
        self.passed_on.append((table, notice))

    def committed(self) -> StoreReader:
        """The reader, for what earlier inputs of this same commit may have changed."""
        if self.log or self.counts or self.recaps or self.erased:
            raise CommitFirst
        return self.reader
