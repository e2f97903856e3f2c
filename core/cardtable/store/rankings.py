"""Keeps and reads the indexes of each scoreboard of statistics. scripts/lib/rankings.lua describes them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field

from cardtable.store.database import Database
from cardtable.store.formats import require_known
from cardtable.table.model.transaction import Count
from cardtable.table.parsing.names import search_key

_PEOPLE_A_STEP = 250


@dataclass(slots=True)
class IndexUpdate:
    """The people to rank again, the figures that they may have, and each new name with its key."""

    people: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    names: dict[str, tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, fields: Sequence[tuple[str, str, object]]) -> "IndexUpdate":
        """From each field's person, name and value."""
        return cls(
            list({person: None for person, _, _ in fields}),
            sorted({name for _, name, _ in fields if ":" in name}),
            {
                person: (str(value), search_key(str(value)))
                for person, name, value in fields
                if name == "name"
            },
        )

    def encoded(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def indexed(counts: Sequence[Count], writes: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """The `writes` that store `counts`, between those that keep their scoreboards' indexes right."""
    scoreboards = sorted({count.chat for count in counts})
    yield from (("BEFORE_SCOREBOARD", scoreboard) for scoreboard in scoreboards)
    yield from writes
    for scoreboard in scoreboards:
        update = IndexUpdate.of(
            [(each.person, each.name, each.value) for each in counts if each.chat == scoreboard]
        )
        yield ("AFTER_SCOREBOARD", scoreboard, update.encoded())


def read_excerpt(
    database: Database, scoreboard: str, people: Sequence[str], name: str, leaders: int
) -> dict[str, str]:
    """As `RankedReader.excerpt`. A scoreboard with no indexes, as in format 1, gets them now."""
    stored = database.inspect("excerpt", scoreboard, leaders, name, *people)
    figures: dict[str, str] = json.loads(stored) if stored else _build_indexes(database, scoreboard)
    require_known(figures.pop("format", "1"), "statistics")
    return figures


def _build_indexes(database: Database, scoreboard: str) -> dict[str, str]:
    """Returns the whole scoreboard. It goes in short steps, and commits may come between them."""
    database.inspect("index_scoreboard", scoreboard, "begin")
    figures: dict[str, str] = dict(database.redis.hscan_iter(f"ct:stats:{scoreboard}", count=5000))
    require_known(figures.get("format", "1"), "statistics")
    sheets: dict[str, list[tuple[str, str, object]]] = {}
    for key, value in figures.items():
        person, colon, name = key.partition(":")
        if colon:
            sheets.setdefault(person, []).append((person, name, value))
    everyone = list(sheets.values())
    for start in range(0, len(everyone), _PEOPLE_A_STEP):
        page = [each for sheet in everyone[start : start + _PEOPLE_A_STEP] for each in sheet]
        database.inspect("index_scoreboard", scoreboard, "page", IndexUpdate.of(page).encoded())
    database.inspect("index_scoreboard", scoreboard, "finish")
    return figures
