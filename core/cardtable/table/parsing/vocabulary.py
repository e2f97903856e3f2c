"""The words that a table answers to, and what may follow each of its own commands."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from cardtable.chat.parsing import Vocabulary, split_spelling
from cardtable.plugin import Command
from cardtable.plugin.registry import AnyGame
from cardtable.plugin.wording_files import languages_of
from cardtable.plugin.words import Meanings, Words, load_words, term_of
from cardtable.table.model.config import WORDING, TableConfig


class TableCommand(NamedTuple):
    """One of the table's own commands.

    It `takes` nothing at all, flavour that is ignored, one player and no more, words that its handler
    reads, or text that must reach its handler as it was typed. Where a chat or a person has several
    tables, `goes_to` says which kind is meant. One that only `looks` may be put as a question.
    """

    takes: Literal["nothing", "flavour", "player", "words", "text"]
    goes_to: Literal["chat", "lobby", "seat", "turn", "host", "finished"]
    looks: bool = False
    #: Whether an admin who posts with no personal identity may give it.
    anonymous: bool = False
    #: Whether it gives way to a game's command of the same name. All that are newer than plug-ins do.
    yields: bool = False
    #: Whether it matters that the sender is an admin of the chat.
    admin: bool = False


TABLE_COMMANDS = {
    "new": TableCommand("words", "chat", anonymous=True),
    "play": TableCommand("words", "chat"),
    "again": TableCommand("words", "chat", anonymous=True),
    "join": TableCommand("words", "lobby"),
    "luck": TableCommand("text", "lobby"),
    "addbot": TableCommand("words", "lobby", anonymous=True),
    "start": TableCommand("flavour", "lobby", anonymous=True),
    "leave": TableCommand("nothing", "seat"),
    "ask": TableCommand("text", "turn", looks=True),
    "status": TableCommand("flavour", "turn", looks=True, anonymous=True),
    "cards": TableCommand("flavour", "turn", looks=True),
    "hint": TableCommand("flavour", "turn", looks=True, yields=True),
    "export": TableCommand("flavour", "chat", looks=True, yields=True),
    "help": TableCommand("words", "chat", looks=True, anonymous=True),
    "rules": TableCommand("words", "chat", looks=True, anonymous=True),
    "history": TableCommand("flavour", "chat", looks=True, anonymous=True),
    "stats": TableCommand("text", "chat", looks=True, anonymous=True),
    "top": TableCommand("words", "chat", looks=True, anonymous=True),
    "season": TableCommand("text", "chat", anonymous=True, yields=True, admin=True),
    "proof": TableCommand("flavour", "finished", looks=True, anonymous=True),
    "kick": TableCommand("player", "host", anonymous=True, admin=True),
    "pause": TableCommand("flavour", "host", anonymous=True, admin=True),
    "resume": TableCommand("flavour", "host", anonymous=True, admin=True),
    "end": TableCommand("nothing", "host", anonymous=True, admin=True),
    "link": TableCommand("words", "host", anonymous=True, admin=True),
    "unlink": TableCommand("flavour", "host", anonymous=True, admin=True),
    "table": TableCommand("text", "chat", admin=True),
    "web": TableCommand("flavour", "turn", looks=True, yields=True),
    "forget": TableCommand("words", "chat"),
    "language": TableCommand("words", "chat", anonymous=True, yields=True, admin=True),
    "sitout": TableCommand("flavour", "seat", yields=True),
    "back": TableCommand("flavour", "seat", yields=True),
    "host": TableCommand("player", "host", anonymous=True, yields=True, admin=True),
    "set": TableCommand("words", "lobby", anonymous=True, yields=True, admin=True),
    "nextgame": TableCommand("words", "chat", yields=True),
}
TABLE_WORDS = tuple(TABLE_COMMANDS)


@dataclass(frozen=True, eq=False)
class Grammar:
    """What is understood at one table, from one sender. `commands` has every spelling of every command."""

    words: Words
    commands: Meanings

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return {spelling: names[0] for spelling, names in self.commands.items()}

    def split(self, line: str) -> tuple[tuple[str, ...], str]:
        """All that the start of `line` may mean, and the rest."""
        if line.isascii() and line.isalpha() and (meant := self.commands.get(line)):
            return meant, ""  # As most buttons send.
        spelling, rest = split_spelling(line, self.commands)
        if self.words.is_lookalike(line.removesuffix(rest)):
            return (), line
        return self.commands.get(spelling, ()), rest


@lru_cache(maxsize=256)
def grammar(config: TableConfig, game: AnyGame | None, languages: tuple[str, ...] = ()) -> Grammar:
    """A command's own name beats a synonym, and the words of `game` and the table beat other games'."""
    packages = tuple(package for each in config.games.values() for package in each.wording)
    words = load_words((WORDING, *packages), languages)
    commands: Meanings = {}
    for games in (list(config.games.values()), [game] if game else []):
        names = {*TABLE_WORDS, *(command.name for each in games for command in each.commands)}
        aliases = (pair for each in games for pair in words_of(each).items())
        synonyms = ((term, name) for term, meant in words.commands.items() for name in meant if name in names)
        meanings: dict[str, dict[str, None]] = {}
        for spelling, name in (*aliases, *synonyms):
            meanings.setdefault(spelling, {})[name] = None
        commands |= {spelling: tuple(meant) for spelling, meant in meanings.items()}
        commands |= {term_of(name): (name,) for name in names}
    own = words_of(game) if game else {}
    commands |= {term: (name,) for term, name in own.items() if _yields(term) and term not in own.values()}
    return Grammar(words, commands)


def vocabulary(config: TableConfig, game: AnyGame | None) -> Vocabulary:
    """The English spellings, each with its first meaning."""
    return grammar(config, game).vocabulary


def table_commands_meant(line: str) -> list[TableCommand]:
    """What the start of `line` may mean among the table's own commands, in any language."""
    known = _in_every_language(languages_of(WORDING))
    return [TABLE_COMMANDS[name] for name in known.split(line)[0] if name in TABLE_COMMANDS]


@lru_cache(maxsize=1)
def _in_every_language(languages: tuple[str, ...]) -> Grammar:
    words = load_words((WORDING,), languages)
    return Grammar(words, words.commands | {name: (name,) for name in TABLE_WORDS})


def words_of(game: AnyGame) -> dict[str, str]:
    return {
        term_of(spelling): command.name
        for command in game.commands
        for spelling in (command.name, *command.aliases)
    }


def command_of(game: AnyGame, name: str) -> Command | None:
    return _commands_by_name(game).get(name)


@lru_cache(maxsize=256)
def _commands_by_name(game: AnyGame) -> Mapping[str, Command]:
    return {command.name: command for command in reversed(game.commands)}


def owner_of(config: TableConfig, game: AnyGame | None, name: str) -> tuple[AnyGame, Command] | None:
    """The game that has this command, trying `game` first. None for the table's own."""
    games = [game] if game and (name not in TABLE_COMMANDS or _yields(name)) else []
    for each in (*games, *(() if name in TABLE_COMMANDS else config.games.values())):
        if command := command_of(each, name):
            return each, command
    return None


def _yields(name: str) -> bool:
    return name in TABLE_COMMANDS and TABLE_COMMANDS[name].yields
