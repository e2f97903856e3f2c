"""Reads the words after `new`: the game, its preset and its options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cardtable.chat.cleaning import fold
from cardtable.plugin import Choice, Option, Options, Quote, Refusal, Switch, Value
from cardtable.plugin.registry import AnyGame

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_LENGTH = re.compile(r"(\d{1,8})(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|)")
_WORD = re.compile(r"[^\s=]*\s*=\s*\S*(?: \d{3}\b)*|\S+")
_PRESETS = ("quick", "classic")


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
    of_any_table = (
        Choice("pace", game.pace, ("live", "slow")),
        Duration("clock", 0),
        Choice("bots", "easy", ("easy", "strong")),
        Switch("pictures", True),
        Switch("proof", True),
        Switch("board", True),
    )
    return {option.name: option for option in (*game.options, *of_any_table)}


def with_defaults(game: AnyGame, chosen: Options) -> dict[str, Value]:
    return {name: chosen.get(name, option.default) for name, option in all_options(game).items()}


def find_game(games: Mapping[str, AnyGame], text: str) -> tuple[AnyGame | None, list[str]]:
    """The game that `text` names, if it names any, and its other words."""
    words = [word for found in _WORD.findall(text) if (word := found.rstrip(".,;!?"))]
    naming = [word for word in words if "=" not in word and word.lower() not in _PRESETS]
    others = [word for word in words if "=" in word or word.lower() in _PRESETS]
    if not naming:
        return None, others
    for count in range(min(len(naming), 4), 0, -1):
        given = _letters("".join(naming[:count]))
        spellings = [(_letters(name), game) for game in games.values() for name in (game.name, *game.aliases)]
        fits = {game for name, game in spellings if name == given}
        fits = fits or {game for name, game in spellings if given and name.startswith(given)}
        if len(fits) == 1:
            return fits.pop(), naming[count:] + others
    raise Refusal("table.game.unknown", given=Quote(" ".join(naming)), games=list(games))


def read_options(game: AnyGame, words: list[str], *, solo: bool = False) -> dict[str, Value]:
    known = all_options(game)
    quick = solo
    chosen: dict[str, Value] = {}
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if word.lower() in _PRESETS:
            quick = word.lower() == "quick"
        elif (option := known.get(name.lower().replace("-", "_"))) is None:
            raise Refusal("table.option.unknown", given=Quote(name or word, 30), options=list(known))
        elif not equals:
            raise Refusal("table.option.no_value", name=option.name, example=option.show(option.default))
        else:
            chosen[option.name] = option.read(text)
    options = with_defaults(game, {**(game.quick if quick else {}), **(game.solo if solo else {}), **chosen})
    game.check_options(options)
    return options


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
