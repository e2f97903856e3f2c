"""Spells out a table's outcome as the one commit that stores it."""

from collections.abc import Iterator
from typing import TypeAlias

from cardtable.store import formats
from cardtable.store.claims import Argument, Claim, Commit
from cardtable.store.reader import slot_key
from cardtable.table.model.transaction import Transaction
from cardtable.table.processor import Outcome

Write: TypeAlias = tuple[Argument, ...]

_DAY = 86400
#: How long each thing is kept after it was last written, in seconds.
KEPT = {
    "player": 1100 * _DAY,
    "link": 3600,
    "chat": 400 * _DAY,
    "unused": 7 * _DAY,
    "log": 30 * _DAY,
    "erased": 3600,
}
HANDS_IN_HISTORY = 5
MOST_SET_ASIDE = 1000


def commit_of(claim: Claim, outcome: Outcome) -> Commit:
    table, ledger = outcome.table, outcome.ledger
    commit: Commit = [claim.id, claim.version, len(ledger.read)]
    for slot, read in ledger.read.items():
        commit += (slot_key(slot), slot.name, read)

    writes = [
        *_table_writes(claim, outcome),
        *_set_aside(claim, outcome),
        *_ledger_writes(ledger),
        *_erasures(outcome),
    ]
    commit += (outcome.taken, len(writes))
    for write in writes:
        commit += (len(write), *write)

    commit.append(len(ledger.posts))
    for outgoing in ledger.posts:
        lane = f"{outgoing.to.id}:tap" if outgoing.popup else outgoing.to.id
        commit += (outgoing.to.platform, lane, outgoing.clock, formats.write_post(outgoing))

    commit.append(len(ledger.passed_on))
    for other, given in ledger.passed_on:
        assert given.chat is not None
        commit += (other, given.chat.platform, given.chat.id, formats.write_input(given))

    computer_to_move = table.match is not None and table.match.computers_at is not None
    waiting = [chat.platform for chat in table.chats if computer_to_move]
    commit += (table.deadline or 0, len(waiting), *waiting)
    return commit


def _table_writes(claim: Claim, outcome: Outcome) -> Iterator[Write]:
    table, key = outcome.table, f"ct:table:{claim.id}"
    if claim.lapses:
        yield ("HDEL", key, "lapses")
    stored = formats.write_table(table)
    yield ("HSET", key, "format", formats.FORMAT, "table", stored, "game", outcome.saved)
    if table.match is None:
        yield ("EXPIRE", key, KEPT["chat" if table.last or table.linked_to else "unused"])
        yield ("HDEL", "ct:open", claim.id)
        yield ("DEL", f"ct:sent:{claim.id}")
    elif not claim.game or len(table.chats) > 1:
        # A live table never just expires: it closes by a commit that frees what it holds.
        yield ("PERSIST", key)
        yield ("HSET", "ct:open", claim.id, " ".join(chat.platform for chat in table.chats))
    yield ("HINCRBY", "ct:counts", "inputs", outcome.taken)


def _set_aside(claim: Claim, outcome: Outcome) -> Iterator[Write]:
    for position, reason in outcome.set_aside.items():
        stored = claim.inputs[position]
        given = formats.read_input(stored)
        person = sender.id if (sender := given.sender) else ""
        name = f"{claim.id[:8]}-{claim.version}-{position}"
        item = formats.SetAside(name, claim.id, given.at, reason, stored, person)
        yield ("RPUSH", "ct:aside", formats.write_set_aside(item))
        yield ("LTRIM", "ct:aside", -MOST_SET_ASIDE, -1)
        yield ("EXPIRE", "ct:aside", KEPT["log"])
        yield ("HINCRBY", "ct:counts", "set_aside", 1)


def _ledger_writes(ledger: Transaction) -> Iterator[Write]:
    if ledger.moves:
        yield ("HINCRBY", "ct:counts", "moves", ledger.moves)
    for name, line in ledger.log:
        yield ("RPUSH", f"ct:log:{name}", line)
    for name in ledger.closed_logs:
        yield ("EXPIRE", f"ct:log:{name}", KEPT["log"])
    for slot, record in ledger.written.items():
        yield ("HSET", slot_key(slot), slot.name, record) if record else ("HDEL", slot_key(slot), slot.name)
        yield ("EXPIRE", slot_key(slot), KEPT[slot.shelf])
    for count in ledger.counts:
        command = {"add": "HINCRBY", "best": "BEST", "set": "HSET"}[count.how]
        yield (command, f"ct:stats:{count.chat}", f"{count.person}:{count.name}", count.value)
        if count.how == "set":
            # Where to look when this person is to be erased.
            yield ("HSET", f"ct:player:{count.person}", f"chat:{count.chat}", formats.FORMAT)
            yield ("EXPIRE", f"ct:player:{count.person}", KEPT["player"])
    for chat in {count.chat for count in ledger.counts if count.how == "set"}:
        yield ("HSET", f"ct:stats:{chat}", "format", formats.FORMAT)
        yield ("EXPIRE", f"ct:stats:{chat}", KEPT["chat"])
    for chat, recap in ledger.recaps:
        yield ("RPUSH", f"ct:history:{chat}", formats.write_recap(recap))
        yield ("LTRIM", f"ct:history:{chat}", -HANDS_IN_HISTORY, -1)
        yield ("EXPIRE", f"ct:history:{chat}", KEPT["log"])


def _erasures(outcome: Outcome) -> Iterator[Write]:
    for person in outcome.ledger.erased:
        yield ("ERASE", person)
        # These outlast the erasure a little, so that a repeated message or a stale commit is still refused.
        yield ("EXPIRE", f"ct:seen:{person}", KEPT["erased"])
        if not outcome.table.chats and outcome.table.id == person:
            yield ("EXPIRE", f"ct:table:{person}", KEPT["erased"])
