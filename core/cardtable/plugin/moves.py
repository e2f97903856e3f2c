"""Moves: what may be typed, what is asked, what is legal and what is refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from cardtable.plugin.page import AmountRange
from cardtable.plugin.phrases import Fact, Phrase

#: The colour of a button, where a platform has colours.
Tone: TypeAlias = Literal["plain", "primary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Command:
    """A word that a game answers to. Its help is the catalogue's `help.<name>`.

    A `move` needs a seat in a running game, and a `private move` is taken only in a private chat.
    Anyone may `look` at a game. A `question` goes to the game's careers, and needs no table. After a
    command with `free_text`, what looks like a second command is only text. With `multiline`, the lines
    after the command are part of its text.
    """

    name: str
    aliases: tuple[str, ...] = ()
    kind: Literal["move", "private move", "look", "question"] = "move"
    free_text: bool = False
    multiline: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """One move, exactly as it is logged. `detail` is the game's own notation, never a user's words."""

    name: str
    amount: int | None = None
    target: int | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that a player may do now. Buttons, hints, completion and refusals are made from offers.

    `command` is typed without a prefix, and must parse and be accepted, unless `opens_menu` says
    that it is refused with further offers. `hint` gives the words to type where there are no buttons:
    an offer without one is only a button. With `confirm` the button asks once more.
    """

    command: str
    label: Phrase
    hint: Phrase | None = None
    confirm: bool = False
    opens_menu: bool = False
    tone: Tone = "plain"
    #: The other amounts that the command takes.
    amounts: AmountRange | None = None
    #: Whether it is the move that is set in advance.
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Prompt:
    """Whom the game is waiting for.

    `number` changes whenever a new question is asked, also of the same player, and at no other time.
    A new number starts a new clock and makes older buttons stale. Running out of time on an `optional`
    prompt is never a miss. `clock` is the turn clock, the short clock, or at most so many seconds.
    With no `seats`, a cash game waits until it has the players to deal a hand.
    """

    number: int
    seats: tuple[int, ...]
    optional: bool = False
    clock: Literal["turn", "short"] | int = "turn"


class Refusal(Exception):
    """A command that changes nothing, and why. With `offers` it is a menu that asks for the rest."""

    def __init__(self, key: str, /, *, offers: Sequence[Offer] = (), **facts: Fact) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, facts)
        self.offers = offers


class Players(Protocol):
    def find(self, text: str) -> tuple[int, str]:
        """The seat that `text` starts by naming (a name, a mention, or a number from 1), and the rest.

        Raises `Refusal` when it names nobody, or more than one player.
        """
