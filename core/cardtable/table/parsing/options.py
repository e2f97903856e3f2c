"""Reads the words after `new`: the game, its preset and its options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cardtable.chat.cleaning import fold
from cardtable.plugin import Choice, Option, Options, Quote, Refusal, Switch, Value
from cardtable.plugin.options import PRESETS, fill_options, parse_options
from cardtable.plugin.registry import AnyGame

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_LENGTH = re.compile(r"(\d{1,8})(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|)")
_WORD = re.compile(r"[^\s=]*\s*=\s*\S*(?: \d{3}\b)*|\S+")


@dataclass(frozen=True)
class Duration(Option):
    """In seconds. The default, 0, leaves it to the pace."""

    def read(self, text: str) -> int:
        length = _LENGTH.fullmatch(text.lower())
        seconds = int(length[1]) * _UNITS[length[2][:1] or "s"] if length else 0
        if not 5 <= seconds <= 14 * _UNITS["d"]:
            raise Refusal("table.option.clock", given=Quote(text))
        return seconds

    def show(self, value: Value) -> str:
        return next(f"{int(value) // size}{unit}" for unit, size in _UNITS.items() if int(value) % size == 0)


def all_options(game: AnyGame) -> dict[str, Option]:
    return {option.name: option for option in (*game.options, *_of_any_table(game))}


def _of_any_table(game: AnyGame) -> tuple[Option, ...]:
    return (
        Choice("pace", game.pace, ("live", "slow")),
        Duration("clock", 0),
        Choice("bots", "easy", ("easy", "strong")),
        Switch("pictures", True),
        Switch("proof", True),
        Switch("board", True),
        Switch("away", True),
    )


def with_defaults(game: AnyGame, chosen: Options) -> dict[str, Value]:
    return fill_options(game, chosen, _of_any_table(game))


def option_words(text: str) -> list[str]:
    """Its words, with `stack = 1 000` as one."""
    return [word for found in _WORD.findall(text) if (word := found.rstrip(".,;!?"))]


def find_game(games: Mapping[str, AnyGame], text: str) -> tuple[AnyGame | None, list[str]]:
    """The game that `text` names, if it names any, and its other words."""
    bare = {*PRESETS, *(word for game in games.values() for word in game.shorthands)}
    words = option_words(text)
    naming = [word for word in words if "=" not in word and word.lower() not in bare]
    others = [word for word in words if "=" in word or word.lower() in bare]
    if not naming:
        return None, others
    for count in range(min(len(naming), 4), 0, -1):
        fits = _games_called(games, _letters("".join(naming[:count])))
        if len(fits) == 1:
            return fits[0], naming[count:] + others
    raise Refusal("table.game.unknown", given=Quote(" ".join(naming)), games=list(games))


def _games_called(games: Mapping[str, AnyGame], given: str) -> list[AnyGame]:
    """A name beats an alias, and either beats the start of one."""
    for fits in (str.__eq__, str.startswith) if given else ():
        named = [game for game in games.values() if fits(_letters(game.name), given)]
        aliased = [game for game in games.values() if any(fits(_letters(a), given) for a in game.aliases)]
        if named or aliased:
            return named or aliased
    return []


def read_options(game: AnyGame, words: list[str], *, solo: bool = False) -> dict[str, Value]:
    return parse_options(game, words, _of_any_table(game), solo=solo)


def is_quick(game: AnyGame, options: Options) -> bool:
    """Whether the options are nearer to the preset than to the defaults, as `quick banter=off` is."""
    defaults = with_defaults(game, {})
    kept = sum(options[name] == value != defaults[name] for name, value in game.quick.items())
    return kept > sum(options[name] == defaults[name] != value for name, value in game.quick.items())


def unusual(game: AnyGame, options: Options) -> list[str]:
    """The options that differ from the defaults and the preset, as they would be typed."""
    usual = with_defaults(game, game.quick if is_quick(game, options) else {})
    return [
        f"{name}={option.show(options[name])}"
        for name, option in all_options(game).items()
        if options[name] != usual[name]
    ]


def _letters(text: str) -> str:
    return "".join(char for char in fold(text) if char.isalnum())
