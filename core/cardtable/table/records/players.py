"""The records that follow a person from table to table: their open tables, and their careers."""

from collections.abc import Sequence
from typing import Literal

from pydantic import JsonValue

from cardtable.plugin import Award, NewerFormat, Phrase, Quote, Refusal, Seat
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Footer
from cardtable.table.model.transaction import Slot, Transaction

MOST_TABLES = 20


def presences(transaction: Transaction, person: Chat) -> dict[str, JsonValue]:
    """By table, in the order of joining: "at" it, or "left" while its game still knows their name."""
    record = transaction.get(Slot("player", person.id, "tables"))
    tables = record.get("tables", {})
    if record.get("format", 1) != 1 or not isinstance(tables, dict):
        raise NewerFormat("a player's list of tables")
    return tables


def tables_of(transaction: Transaction, person: Chat) -> list[str]:
    return [table for table, presence in presences(transaction, person).items() if presence == "at"]


def require_room(transaction: Transaction, table: str, person: Chat) -> None:
    tables = tables_of(transaction, person)
    if table not in tables and len(tables) >= MOST_TABLES:
        raise Refusal("table.limit.tables", most=MOST_TABLES)


def note_presence(
    transaction: Transaction, table: str, person: Chat, presence: Literal["at", "left"] | None
) -> None:
    tables = {**presences(transaction, person), table: presence}
    tables = {name: each for name, each in tables.items() if each}
    transaction.put(Slot("player", person.id, "tables"), {"format": 1, "tables": tables} if tables else {})


def career_slot(game: AnyGame, person: Chat) -> Slot:
    return Slot("player", person.id, f"career:{game.name}")


def followed(transaction: Transaction, person: Chat) -> list[str]:
    """The tables that owe them a ping when a lobby opens, and so know their name."""
    record = transaction.get(Slot("player", person.id, "following"))
    tables = record.get("tables", [])
    if record.get("format", 1) != 1 or not isinstance(tables, list):
        raise NewerFormat("a player's list of chats to be pinged in")
    return [str(table) for table in tables]


def note_following(transaction: Transaction, table: str, person: Chat, *, following: bool) -> None:
    others = [each for each in followed(transaction, person) if each != table]
    if following and len(others) >= MOST_TABLES:
        raise Refusal("table.nextgame.too_many", most=MOST_TABLES)
    tables: list[JsonValue] = [*others, *[table] * following]
    transaction.put(Slot("player", person.id, "following"), {"format": 1, "tables": tables} if tables else {})


def release(ctx: Context, person: Chat) -> None:
    """Frees whatever this table holds of theirs."""
    release_from(ctx.transaction, ctx.table.id, ctx.game, person)


def release_from(transaction: Transaction, table: str, game: AnyGame, person: Chat) -> None:
    if game.careers and (record := transaction.get(slot := career_slot(game, person))):
        transaction.put(slot, game.careers.release(record, table))


def pay(ctx: Context, awards: Sequence[Award]) -> None:
    match, careers = ctx.match, ctx.game.careers
    for award in awards:
        person = match.host if award.seat is None else match.players[award.seat].person
        if person and careers:
            slot = career_slot(ctx.game, person)
            record, words = careers.reward(ctx.transaction.get(slot), award.prize)
            ctx.transaction.put(slot, record)
            if words:
                who = Quote(match.host_name) if award.seat is None else Seat(award.seat)
                ctx.output.announce(Phrase(words.key, {**words.facts, "who": who}))


def answer_question(ctx: Context, game: AnyGame, command: str, text: str) -> None:
    assert game.careers is not None
    slot = career_slot(game, ctx.request.sender)
    with ctx.output.refusals_of(game):
        reply = game.careers.reply(ctx.transaction.get(slot), command, text)
    ctx.transaction.put(slot, reply.record)
    hints = ctx.output.hints([offer.hint for offer in reply.offers if offer.hint], game)
    buttons = tuple(ctx.output.action(offer, game) for offer in reply.offers)
    ctx.output.answer([ctx.output.text(reply.words, game=game)], Footer(hints=hints, buttons=buttons))
