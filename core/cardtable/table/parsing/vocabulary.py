"""The words that a table answers to."""

from functools import lru_cache

from cardtable.chat.parsing import Vocabulary
from cardtable.plugin import Command
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.config import TableConfig

TABLE_WORDS = (
    "new", "play", "join", "luck", "leave", "addbot", "start", "again",
    "status", "cards", "help", "rules", "history", "stats", "top", "proof",
    "kick", "pause", "resume", "end", "link", "unlink", "table", "forget", "ask", "language",
)  # fmt: skip
_SYNONYMS = {"add bot": "addbot", "addbots": "addbot", "tables": "table", "my cards": "cards"}


@lru_cache(maxsize=64)
def vocabulary(config: TableConfig, game: AnyGame | None) -> Vocabulary:
    """Every game's words, with those of `game` winning, and the table's over all."""
    words: dict[str, str] = {}
    for each in (*config.games.values(), *([game] if game else [])):
        words |= words_of(each)
    return words | {word: word for word in TABLE_WORDS} | _SYNONYMS


def words_of(game: AnyGame) -> dict[str, str]:
    return {
        spelling.replace("-", " "): command.name
        for command in game.commands
        for spelling in (command.name, *command.aliases)
    }


def command_of(game: AnyGame, name: str) -> Command | None:
    return next((command for command in game.commands if command.name == name), None)


def owner_of(config: TableConfig, game: AnyGame | None, name: str) -> tuple[AnyGame, Command] | None:
    """The game that has this command, trying `game` first."""
    if name not in TABLE_WORDS:
        for each in (*([game] if game else []), *config.games.values()):
            if command := command_of(each, name):
                return each, command
    return None
