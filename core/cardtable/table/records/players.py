"""The records that follow a person from table to table: their open tables, and their careers."""

from collections.abc import Sequence
from typing import Literal

from pydantic import JsonValue

from cardtable.plugin import Award, NewerFormat, Phrase, Quote, Refusal, Seat
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.transaction import Slot

MOST_TABLES = 20


def presences(sitting: Context, person: Chat) -> dict[str, JsonValue]:
    """By table, in the order of joining: "at" it, or "left" while its game still knows their name."""
    record = sitting.ledger.get(Slot("player", person.id, "tables"))
    tables = record.get("tables", {})
    if record.get("format", 1) != 1 or not isinstance(tables, dict):
        raise NewerFormat("a player's list of tables")
    return tables


def tables_of(sitting: Context, person: Chat) -> list[str]:
    return [table for table, presence in presences(sitting, person).items() if presence == "at"]


def require_room(sitting: Context, person: Chat) -> None:
    tables = tables_of(sitting, person)
    if sitting.table.id not in tables and len(tables) >= MOST_TABLES:
        raise Refusal("table.limit.tables", most=MOST_TABLES)


def note_presence(sitting: Context, person: Chat, presence: Literal["at", "left"] | None) -> None:
    tables = {**presences(sitting, person), sitting.table.id: presence}
    tables = {table: each for table, each in tables.items() if each}
    sitting.ledger.put(Slot("player", person.id, "tables"), {"format": 1, "tables": tables} if tables else {})


def career_slot(game: AnyGame, person: Chat) -> Slot:
    return Slot("player", person.id, f"career:{game.name}")


def release(sitting: Context, person: Chat) -> None:
    """Frees whatever this table holds of theirs."""
    if careers := sitting.game.careers:
        slot = career_slot(sitting.game, person)
        if record := sitting.ledger.get(slot):
            sitting.ledger.put(slot, careers.release(record, sitting.table.id))


def pay(sitting: Context, awards: Sequence[Award]) -> None:
    match, careers = sitting.match, sitting.game.careers
    for award in awards:
        person = match.host if award.seat is None else match.players[award.seat].person
        if person and careers:
            slot = career_slot(sitting.game, person)
            record, words = careers.reward(sitting.ledger.get(slot), award.prize)
            sitting.ledger.put(slot, record)
            if words:
                who = Quote(match.host_name) if award.seat is None else Seat(award.seat)
                sitting.announce(Phrase(words.key, {**words.facts, "who": who}))


def answer_question(sitting: Context, game: AnyGame, command: str, text: str) -> None:
    assert game.careers is not None
    sitting.topic = game
    slot = career_slot(game, sitting.sender)
    record, words = game.careers.answer(sitting.ledger.get(slot), command, text)
    sitting.ledger.put(slot, record)
    sitting.answer(sitting.voice().lines(words))
