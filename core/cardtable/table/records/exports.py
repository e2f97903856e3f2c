"""Each person's note of the last game whose hands they can export. It is erased with their other records."""

from dataclasses import asdict, dataclass
from typing import Self

from pydantic import TypeAdapter

from cardtable.plugin import NewerFormat
from cardtable.table.model.chat import Chat
from cardtable.table.model.state import Match
from cardtable.table.model.transaction import Slot, Transaction


@dataclass(frozen=True, slots=True)
class Played:
    """What it takes to play a game's log again, and the seat from which to see it."""

    log: str
    secrets: list[str]
    seat: int

    @classmethod
    def of(cls, match: Match, log: str, seat: int) -> Self:
        return cls(log, [match.secret, *match.later_secrets], seat)


_PLAYED = TypeAdapter(Played)


def remember(transaction: Transaction, match: Match, log: str) -> None:
    """Call it as a game that has `exports` ends."""
    for seat, player in enumerate(match.players):
        if player.person:
            transaction.put(_slot(player.person), {"format": 1, **asdict(Played.of(match, log, seat))})


def last_played(transaction: Transaction, person: Chat) -> Played | None:
    record = transaction.get(_slot(person))
    if record.get("format", 1) != 1:
        raise NewerFormat("a player's last game")
    return _PLAYED.validate_python(record) if record else None


def _slot(person: Chat) -> Slot:
    return Slot("player", person.id, "exports")
