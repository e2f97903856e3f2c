"""What is the same for every table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cardtable.plugin.registry import AnyGame

#: The package that holds the table's own wording.
WORDING = "cardtable.table"


@dataclass(frozen=True, eq=False)
class TableConfig:
    """`draw_secret` gives 64 unguessable hexadecimal digits. `bot_delay` is in milliseconds."""

    games: Mapping[str, AnyGame]
    draw_secret: Callable[[], str]
    bot_delay: int = 0
    language: str = "en"
