"""Where statistics are kept: a scoreboard for all of a chat's games, and one for each season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, runtime_checkable

from cardtable.plugin import NewerFormat
from cardtable.table.model.chat import Chat
from cardtable.table.model.transaction import Count, Slot, StoreReader, Transaction

FIRST_RATING = 1000
MOST_SEASONS = 50
MOST_TOPICS = 50


@runtime_checkable
class RankedReader(Protocol):
    """A reader that need not go through a whole scoreboard. Any other is asked for all `statistics`."""

    def excerpt(self, scoreboard: str, people: Sequence[str], name: str, leaders: int) -> Mapping[str, str]:
        """The statistics of at least these `people`, some whose `search_key` starts with `name`, and so
        many `leaders` of each list, with the holder of each record."""


@dataclass(slots=True)
class Sheet:
    """One person's figures on one scoreboard, by game and name. `gain` is what their rating has moved."""

    name: str = ""
    gain: int = 0
    games: dict[str, dict[str, int]] = field(default_factory=dict)

    def total(self, figure: str) -> int:
        return sum(figures.get(figure, 0) for figures in self.games.values())

    def figure(self, game: str, name: str) -> int:
        return self.games.get(game, {}).get(name, 0)

    def counts(self, scoreboard: str, person: str) -> list[Count]:
        """What copies it to another scoreboard."""
        figures = ((f"{game}:{name}", n) for game, each in self.games.items() for name, n in each.items())
        fields: list[tuple[str, int | str]] = [("name", self.name), ("rating", self.gain), *figures]
        return [Count(scoreboard, person, name, "set", value) for name, value in fields]


@dataclass(frozen=True, slots=True)
class Seasons:
    """A chat's seasons, with their names by number. The first began with the chat's first game."""

    chat: str
    names: Mapping[int, str]

    @classmethod
    def of(cls, transaction: Transaction, chat: str) -> Self:
        record = transaction.get(Slot("player", chat, "seasons"))
        names = record.get("names", {"1": ""})
        if record.get("format", 1) != 1 or not isinstance(names, dict):
            raise NewerFormat("a chat's seasons")
        return cls(chat, {int(number): str(name) for number, name in names.items()})

    @property
    def current(self) -> int:
        return max(self.names)

    def scoreboard(self, number: int) -> str:
        """While the first season lasts it is all that there has been, so it shares the chat's scoreboard."""
        return self.chat if self.current == 1 else f"{self.chat}.{number}"

    def named(self, number: int, name: str) -> Self:
        kept = {n: each for n, each in self.names.items() if n > number - MOST_SEASONS}
        return type(self)(self.chat, {**kept, number: name})

    def save(self, transaction: Transaction) -> None:
        names = {str(number): name for number, name in self.names.items()}
        transaction.put(Slot("player", self.chat, "seasons"), {"format": 1, "names": dict(names)})


def read_sheets(
    reader: StoreReader, scoreboard: str, people: Sequence[str] = (), *, name: str = "", leaders: int = 0
) -> dict[str, Sheet]:
    """By person, those who have finished a game. It has all who were asked for, and may have others."""
    if isinstance(reader, RankedReader):
        stored = reader.excerpt(scoreboard, people, name, leaders)
    else:
        stored = reader.statistics(scoreboard)
    sheets: dict[str, Sheet] = {}
    for key, value in stored.items():
        person, field_name = key.split(":", 1)
        sheet = sheets.setdefault(person, Sheet())
        if field_name == "name":
            sheet.name = value
        elif field_name == "rating":
            sheet.gain = int(value)
        else:
            game, figure = field_name.split(":", 1)
            sheet.games.setdefault(game, {})[figure] = int(value)
    return {person: sheet for person, sheet in sheets.items() if sheet.total("games")}


def topics_of(transaction: Transaction, topic: Chat, forum: str) -> list[str]:
    """The ids of a forum's topics that have had a game. Asking adds `topic` to them."""
    slot = Slot("player", Chat.of_group(topic.platform, f"forum\0{forum}").id, "topics")
    record = transaction.get(slot)
    known = record.get("topics", [])
    if record.get("format", 1) != 1 or not isinstance(known, list):
        raise NewerFormat("a forum's topics")
    topics = [str(each) for each in known]
    if topic.id not in topics:
        topics = [*topics, topic.id][-MOST_TOPICS:]
        transaction.put(slot, {"format": 1, "topics": list(topics)})
    return topics
