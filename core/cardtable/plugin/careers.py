"""What a game keeps about a player between games. Most games keep nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pydantic import JsonValue

from cardtable.plugin.chance import Stream
from cardtable.plugin.moves import Offer
from cardtable.plugin.options import Options
from cardtable.plugin.phrases import Phrase

Record: TypeAlias = Mapping[str, JsonValue]
Entry: TypeAlias = Mapping[str, JsonValue]


class NewerFormat(Exception):
    """Stored data needs newer code or a missing game. The command stays queued for another worker."""


@dataclass(frozen=True, slots=True)
class Admission:
    """`entry` is what the player brings to the game, and `badge` names it beside them in the lobby.

    `notes` are told to the table once, when they join.
    """

    record: Record
    entry: Entry
    badge: str
    notes: Sequence[Phrase] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer to a `question`, with the record as it is afterwards. `offers` become buttons under it."""

    record: Record
    words: Phrase
    offers: Sequence[Offer] = ()


class Careers(ABC):
    """Pure functions of one player's record, which is empty at first and carries its own format version.

    The table stores a changed record in the same commit as the move, and works the move out again if
    another table changed the record meanwhile. Any method may raise `NewerFormat`.
    """

    @abstractmethod
    def admit(self, record: Record, text: str, options: Options, table: str, chance: Stream) -> Admission:
        """Seats a player who typed `join <text>`, in place of whatever they had at this table.

        A computer player comes with an empty record, which is thrown away. Raises `Refusal`.
        """

    @abstractmethod
    def release(self, record: Record, table: str) -> Record:
        """Frees whatever `table` holds. It is called when the player is done, and may be called again."""

    @abstractmethod
    def reward(self, record: Record, prize: Mapping[str, JsonValue]) -> tuple[Record, Phrase | None]:
        """Pays an `Award`, before `release`. The phrase is public, and is given the fact `who`."""

    @abstractmethod
    def answer(self, record: Record, command: str, text: str) -> tuple[Record, Phrase]:
        """Answers one of the game's `question` commands. Raises `Refusal`."""

    def reply(self, record: Record, command: str, text: str) -> Reply:
        """What the table calls for a `question`. Override it to put buttons under an answer.

        A button belongs to no turn. Anyone may press it, at any time and more than once, so whatever
        must be confirmed first is kept in the record.
        """
        return Reply(*self.answer(record, command, text))

    def lobby_offers(self, options: Options) -> Sequence[Offer]:
        """Buttons beside Join. Each is a `join` command, which `admit` may refuse with a menu of more."""
        return ()
