"""Phrases that outlast a command, such as a hand in `history`, in a form that JSON can hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from cardtable.plugin import Card, Fact, Money, Phrase, Quote, Seat
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.draft import Scope, Text


@dataclass(frozen=True, slots=True)
class StoredText:
    """It keeps the players' names, but not who they are, so it alerts nobody."""

    words: Any
    game: str = ""
    names: tuple[str, ...] = ()
    voices: tuple[str, ...] = ()
    offset: int = 0

    @classmethod
    def of(cls, text: Text) -> Self:
        scope = text.scope
        name = scope.game.name if scope.game else ""
        return cls(encode(text.words), name, scope.names, scope.voices, scope.offset)

    def text(self, games: Mapping[str, AnyGame]) -> Text | None:
        """None if its game is no longer installed."""
        if self.game and self.game not in games:
            return None
        nobody = (None,) * len(self.names)
        scope = Scope(games.get(self.game), self.names, nobody, self.voices, None, self.offset)
        return Text(decode(self.words), scope)


def encode(fact: Fact) -> Any:
    """Text and numbers are themselves. Anything else is a list that starts with a tag."""
    if isinstance(fact, str | int | float):
        return fact
    if isinstance(fact, Phrase):
        return ["p", fact.key, {name: encode(each) for name, each in fact.facts.items()}]
    if isinstance(fact, Seat):
        return ["s", fact.number]
    if isinstance(fact, Money):
        return ["$", fact.dollars]
    if isinstance(fact, Card):
        return ["c", fact.face]
    if isinstance(fact, Quote):
        return ["q", fact.text[: fact.limit * 8], fact.limit]
    return ["l", *map(encode, fact)]


def decode(stored: Any) -> Fact:
    if isinstance(stored, str | int | float):
        return stored
    tag, *parts = stored
    if tag == "p":
        return Phrase(parts[0], {name: decode(each) for name, each in parts[1].items()})
    if tag == "l":
        return [decode(each) for each in parts]
    fact: Fact = {"s": Seat, "$": Money, "c": Card, "q": Quote}[tag](*parts)
    return fact
