"""Spells out a table's outcome as the one commit that stores it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from pydantic import TypeAdapter

from cardtable.store import formats, rankings
from cardtable.store.claims import Claim, Commit, NewPost
from cardtable.store.page_writes import page_writes
from cardtable.store.reader import slot_key
from cardtable.table.model.state import MINUTE
from cardtable.table.model.transaction import Count, Outgoing, Transaction
from cardtable.table.processor import Outcome

#: A command, its key and its arguments. scripts/lib/checks.lua knows which type of key each command needs.
Write: TypeAlias = tuple[str, ...]

_DAY = 86400
#: How long each thing is kept after it was last written, in seconds.
KEPT = {
    "player": 1100 * _DAY,
    "link": 3600,
    "web": 3600,
    "chat": 400 * _DAY,
    "unused": 7 * _DAY,
    "log": 30 * _DAY,
    "erased": 3600,
}
HANDS_IN_HISTORY = 5
MOST_SET_ASIDE = 1000
_LARGEST_COUNT = 10**15


class BadCommit(Exception):
    """An outcome that cannot be stored."""


@dataclass(slots=True)
class _Read:
    key: str
    field: str
    value: str


@dataclass(slots=True)
class _PassedOn:
    table: str
    platform: str
    origin: str
    body: bytes


@dataclass(slots=True)
class Changes:
    """What exchange.lua gets. It holds only if `version`, `last_input` and `reads` are unchanged."""

    id: str
    version: str
    #: How many inputs leave the inbox, and the last of those.
    taken: int
    last_input: str
    writes: list[Write]
    deadline: int = 0
    moves: int = 0
    reads: list[_Read] = field(default_factory=list)
    posts: list[NewPost] = field(default_factory=list)
    passed_on: list[_PassedOn] = field(default_factory=list)
    #: The platforms that wait for a computer player's move at this table.
    still_active: list[str] = field(default_factory=list)


_CHANGES = TypeAdapter(Changes)


def commit_of(claim: Claim, outcome: Outcome) -> Commit:
    """Raises `BadCommit`, or the serialiser's own error for a value of the wrong type."""
    return _encoded(_changes(claim, outcome))


def discarding_commit(claim: Claim, reason: str, now: int) -> Commit:
    """The last resort: it sets the first input aside, and changes and says nothing else."""
    deadline = claim.load()[0].deadline
    writes = list(_set_aside(claim, {0: reason}))
    retry_at = max(deadline, now + MINUTE) if deadline else 0
    return _encoded(Changes(claim.id, claim.version, 1, claim.inputs[0], writes, retry_at))


def new_post(outgoing: Outgoing) -> NewPost:
    lane = f"{outgoing.to.id}:tap" if outgoing.popup else outgoing.to.id
    return NewPost(outgoing.to.platform, lane, outgoing.clock, formats.write_post(outgoing))


def _encoded(changes: Changes) -> Commit:
    return Commit(_CHANGES.dump_json(changes, warnings="error"))


def _changes(claim: Claim, outcome: Outcome) -> Changes:
    table, transaction = outcome.table, outcome.transaction
    computer_to_move = table.match is not None and table.match.computers_at is not None
    pages = page_writes(claim.id, transaction.pages, erasing=bool(transaction.erased))
    return Changes(
        claim.id,
        claim.version,
        outcome.taken,
        claim.inputs[outcome.taken - 1],
        writes=[
            *_table_writes(claim, outcome),
            *_set_aside(claim, outcome.set_aside),
            *_record_writes(transaction),
            *_chat_writes(transaction),
            *(tuple(map(str, write)) for write in pages),
            *_erasures(outcome),
        ],
        deadline=table.deadline or 0,
        moves=transaction.moves,
        reads=[_Read(slot_key(slot), slot.name, value) for slot, value in transaction.read.items()],
        posts=[new_post(outgoing) for outgoing in transaction.posts],
        passed_on=[
            _PassedOn(
                other, given.chat.platform if given.chat else "", given.origin, formats.write_input(given)
            )
            for other, given in transaction.passed_on
        ],
        still_active=[chat.platform for chat in table.chats if computer_to_move],
    )


def _expire(key: str, kind: str) -> Write:
    return ("EXPIRE", key, str(KEPT[kind]))


def _table_writes(claim: Claim, outcome: Outcome) -> Iterator[Write]:
    table, key = outcome.table, f"ct:table:{claim.id}"
    if claim.lapses:
        yield ("HDEL", key, "lapses")
    stored = formats.write_table(table).decode()
    yield ("HSET", key, "format", formats.FORMAT, "table", stored, "game", outcome.saved)
    if table.match is None:
        yield _expire(key, "chat" if table.last or table.linked_to else "unused")
        yield ("HDEL", "ct:open", claim.id)
        yield ("DEL", f"ct:sent:{claim.id}")
    elif not claim.game or len(table.chats) > 1:
        # A live table never just expires: it closes by a commit that frees what it holds.
        yield ("PERSIST", key)
        yield ("HSET", "ct:open", claim.id, " ".join(chat.platform for chat in table.chats))


def _set_aside(claim: Claim, reasons: dict[int, str]) -> Iterator[Write]:
    for position, reason in reasons.items():
        stored = claim.inputs[position]
        given = formats.read_input(stored)
        person = sender.id if (sender := given.sender) else ""
        name = f"{claim.id[:8]}-{claim.version}-{position}"
        item = formats.SetAside(name, claim.id, given.at, reason, stored, person)
        yield ("RPUSH", "ct:aside", formats.write_set_aside(item).decode())
        yield ("LTRIM", "ct:aside", str(-MOST_SET_ASIDE), "-1")
        yield _expire("ct:aside", "log")
        yield ("HINCRBY", "ct:counts", "set_aside", "1")


def _record_writes(transaction: Transaction) -> Iterator[Write]:
    for name, line in transaction.log:
        yield ("RPUSH", f"ct:log:{name}", line)
    for name in transaction.closed_logs:
        yield _expire(f"ct:log:{name}", "log")
    for slot, record in transaction.written.items():
        yield ("HSET", slot_key(slot), slot.name, record) if record else ("HDEL", slot_key(slot), slot.name)
        yield _expire(slot_key(slot), slot.shelf)


def _chat_writes(transaction: Transaction) -> Iterator[Write]:
    """Statistics and history, and with each person the chats to look in when they are to be erased."""
    counts, recaps = transaction.counts, transaction.recaps
    if not counts and not recaps:
        return
    _check_counts(counts)
    yield from rankings.indexed(counts, _count_writes(counts))
    for chat, recap in recaps:
        yield ("RPUSH", f"ct:history:{chat}", formats.write_recap(recap).decode())
        yield ("LTRIM", f"ct:history:{chat}", str(-HANDS_IN_HISTORY), "-1")
        yield _expire(f"ct:history:{chat}", "log")
    named = {(count.person, count.chat) for count in counts if count.person}
    named.update((person, chat) for chat, recap in recaps for person in recap.people)
    for person, chat in named:
        yield ("HSET", f"ct:player:{person}", f"chat:{chat}", formats.FORMAT)
        yield _expire(f"ct:player:{person}", "player")


def _count_writes(counts: Sequence[Count]) -> Iterator[Write]:
    for count in counts:
        command = {"add": "HINCRBY", "best": "BEST", "set": "HSET"}[count.how]
        yield (command, f"ct:stats:{count.chat}", f"{count.person}:{count.name}", str(count.value))
    for chat in {count.chat for count in counts}:
        yield ("HSET", f"ct:stats:{chat}", "format", formats.FORMAT)
        yield _expire(f"ct:stats:{chat}", "chat")


def _check_counts(counts: Sequence[Count]) -> None:
    """The script checks the figures that are stored, but not those that this same commit would store."""
    texts = set()
    for chat, person, name, how, value in counts:
        if type(value) is int and abs(value) <= _LARGEST_COUNT:
            if how == "set" or (chat, person, name) not in texts:
                continue
        elif how == "set" and isinstance(value, str):
            texts.add((chat, person, name))
            continue
        raise BadCommit(f"the statistic {name!r} is not a count")


def _erasures(outcome: Outcome) -> Iterator[Write]:
    for person in outcome.transaction.erased:
        yield ("ERASE", person)
        # These outlast the erasure a little, so that a repeated message or a stale commit is still refused.
        yield _expire(f"ct:seen:{person}", "erased")
        if not outcome.table.chats and outcome.table.id == person:
            yield _expire(f"ct:table:{person}", "erased")
