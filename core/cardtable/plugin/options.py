"""The options of `new`, each with its bounds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from cardtable.plugin.amounts import read_amount
from cardtable.plugin.moves import Refusal
from cardtable.plugin.phrases import Quote

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]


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
