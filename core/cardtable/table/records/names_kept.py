"""People with no seat whose names a table still holds, so that `forget` finds it.

They have left a lobby whose board still says so, or are in the ledger of the last cash game.
"""

from dataclasses import replace

from cardtable.table.model.chat import Chat
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import Transaction
from cardtable.table.records.players import note_presence

_MOST = 200


def keep(transaction: Transaction, table: Table, person: Chat, seat: int | None = None) -> None:
    """`seat` is theirs in the answers of the table's last game."""
    if table.names_kept.get(person.id) is None and (
        person.id in table.names_kept or len(table.names_kept) < _MOST
    ):
        table.names_kept[person.id] = seat
    note_presence(transaction, table.id, person, "left" if person.id in table.names_kept else None)


def drop_all(transaction: Transaction, table: Table) -> None:
    """Call it as a game closes, which replaces both the board and the last game."""
    for person in table.names_kept:
        note_presence(transaction, table.id, Chat(person, "", user=""), None)
    table.names_kept = {}


def erase(table: Table, person: Chat) -> None:
    seat = table.names_kept.pop(person.id, None)
    if seat is not None and table.last:
        for command, answer in table.last.answers.items():
            names = (*answer.names[:seat], nameless(seat), *answer.names[seat + 1 :])
            table.last.answers[command] = replace(answer, names=names)


def nameless(seat: int) -> str:
    return f"#{seat + 1}"
