"""The options of `new`, each with its bounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from cardtable.plugin.amounts import read_amount
from cardtable.plugin.moves import Refusal
from cardtable.plugin.phrases import Quote

if TYPE_CHECKING:
    from cardtable.plugin.game import Game

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]

PRESETS = ("quick", "classic")


@dataclass(frozen=True)
class Option(ABC):
    name: str
    default: Value

    @abstractmethod
    def read(self, text: str) -> Value:
        """The value that `text` gives. Raises a `Refusal` that names the range."""

    def show(self, value: Value) -> str:
        """The value as it would be typed."""
        return str(value)


@dataclass(frozen=True)
class Whole(Option):
    least: int
    most: int

    def read(self, text: str) -> int:
        try:
            number, rest = read_amount(text)
        except Refusal:
            number, rest = None, text
        if number is None or rest or not self.least <= number <= self.most:
            raise Refusal("option.range", name=self.name, given=Quote(text), least=self.least, most=self.most)
        return number


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[str, ...]

    def read(self, text: str) -> str:
        if text.lower() not in self.choices:
            raise Refusal("option.choice", name=self.name, given=Quote(text), choices=self.choices)
        return text.lower()


@dataclass(frozen=True)
class Switch(Option):
    def read(self, text: str) -> bool:
        if text.lower() in ("on", "yes", "true", "1"):
            return True
        if text.lower() in ("off", "no", "false", "0"):
            return False
        raise Refusal("option.choice", name=self.name, given=Quote(text), choices=("on", "off"))

    def show(self, value: Value) -> str:
        return "on" if value else "off"


def fill_options(
    game: "Game[Any, Any]", chosen: Options, extra: Iterable[Option] = (), preset: Options | None = None
) -> dict[str, Value]:
    """A value for each of the game's options and the `extra` ones: as chosen, or else the default."""
    given = {**(preset or {}), **game.defaults(chosen), **chosen}
    return {option.name: given.get(option.name, option.default) for option in (*game.options, *extra)}


def parse_options(
    game: "Game[Any, Any]", words: Iterable[str], extra: Iterable[Option] = (), *, solo: bool = False
) -> dict[str, Value]:
    """All the options, from words such as `quick`, `cash` and `stack=500`. Raises `Refusal`."""
    known = {option.name: option for option in (*game.options, *extra)}
    quick = solo
    chosen: dict[str, Value] = {}
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if word.lower() in PRESETS:
            quick = word.lower() == "quick"
        elif word.lower() in game.shorthands:
            chosen.update(game.shorthands[word.lower()])
        elif (option := known.get(name.lower().replace("-", "_"))) is None:
            raise Refusal("option.unknown", given=Quote(name or word, 30), options=list(known))
        elif not equals:
            raise Refusal("option.no_value", name=option.name, example=option.show(option.default))
        else:
            chosen[option.name] = option.read(text)
    preset = {**(game.quick if quick else {}), **(game.solo if solo else {})}
    options = fill_options(game, chosen, known.values(), preset)
    game.check_options(options)
    return options
