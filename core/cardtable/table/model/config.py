"""What is the same for every table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cardtable.plugin.registry import AnyGame
from cardtable.table.model.state import Match

#: The package that holds the table's own wording.
WORDING = "cardtable.table"


@dataclass(frozen=True, eq=False)
class TableConfig:
    """`draw_secret` gives 64 unguessable hexadecimal digits. `bot_delay` is in milliseconds."""

    games: Mapping[str, AnyGame]
    draw_secret: Callable[[], str]
    bot_delay: int = 0
    language: str = "en"
    #: Where people open the page, if there is one.
    web_url: str = ""

    def rules_of(self, match: Match) -> AnyGame:
        """A game keeps the rules that it began with."""
        game = self.games[match.game]
        return game if match.status == "lobby" else game.for_version(match.version)
