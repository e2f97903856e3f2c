"""Referees scripted hands, one a line. docs/replay.md gives the format."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NoReturn

from pydantic import JsonValue, ValidationError

from cardtable.plugin import Refusal
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.lines import Unreadable
from cardtable.simulation.wording import explain

_LONGEST_QUOTE = 40
_FIELDS = ("id", "game", "finish", "ante", "blinds", "stacks", "hole", "board", "actions")
_ACTIONS = ("check", "call", "raise", "fold", "hit", "stand", "challenge")
_ARRAY = "this is a JSON array: give one hand a line, as `jq -c '.[]'` writes them"


@dataclass(frozen=True, slots=True)
class Verdict:
    """Either the stacks at the `finish`, or an `error`. `expected` is the finish that the script gave."""

    id: str | int | None
    finish: list[int] | None = None
    error: str | None = None
    expected: list[int] | None = None

    @property
    def differs(self) -> bool:
        return self.expected is not None and self.finish != self.expected

    def as_line(self) -> str:
        result = {"finish": self.finish} if self.error is None else {"error": self.error}
        return json.dumps({"id": self.id, **result})


def referee(games: Mapping[str, AnyGame], number: int, line: str | Unreadable) -> Verdict:
    """The verdict on line `number` of a file. A hand with no id is known by its line in any error."""
    hand_id = None
    try:
        hand = _read_hand(line)
        hand_id = _read_id(hand)
        game, expected = _find_game(games, hand), _read_finish(hand)
        try:
            return Verdict(hand_id, game.replay(hand), expected=expected)
        except Refusal as refusal:
            error = explain(game, refusal)
    except ValidationError as invalid:
        error = _first_fault(invalid)
    except ValueError as malformed:
        error = str(malformed)
    return Verdict(hand_id, error=f"line {number}: {error}" if hand_id is None else error)


def _read_hand(line: str | Unreadable) -> dict[str, JsonValue]:
    if isinstance(line, Unreadable):
        raise ValueError(line.why)
    try:
        hand = json.loads(
            line,
            object_pairs_hook=_unique,
            parse_constant=_no_constant,
            parse_int=_whole,
            parse_float=_decimal,
        )
    except json.JSONDecodeError as error:
        raise ValueError(_syntax_fault(line, error)) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(hand, dict):
        raise ValueError(_ARRAY if isinstance(hand, list) else "a line must hold one hand, as a JSON object")
    actions = hand.get("actions")
    for action in actions if isinstance(actions, list) else ():
        if isinstance(action, list) and len(action) > 1 and isinstance(action[1], str):
            action[1] = _usual_spelling(action[1], _ACTIONS)
    return hand


def _syntax_fault(line: str, error: json.JSONDecodeError) -> str:
    start, before, after = line.lstrip(), line[: error.pos].rstrip(), line[error.pos :]
    if start.startswith(("```", "~~~")):
        return "a Markdown code fence is not a hand: delete this line"
    if start.startswith(("#", "//", "/*")):
        return "JSON has no comments: delete this line"
    if start.startswith("["):
        return _ARRAY
    if not after.strip():
        return "the line ends before the hand does: put each whole hand on one line"
    # Python points at a surplus comma from 3.13 on, and at what follows it before that.
    if re.match(r",\s*(?:[]}]|$)", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return f"nothing follows the comma near column {error.pos + 1}: delete it"
    if after.startswith(tuple("'‘’“”„")):
        return f"JSON needs straight double quotes, and column {error.pos + 1} has another kind"
    return f"not one hand of JSON on one line ({error.msg}, column {error.pos + 1})"


def _unique(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    fields: dict[str, JsonValue] = {}
    for name, value in pairs:
        if (key := _usual_spelling(name, _FIELDS)) in fields:
            raise ValueError(f"the field {_quote(name)} is given twice")
        fields[key] = value
    return fields


def _usual_spelling(given: str, known: Collection[str]) -> str:
    """Such as "finish" for "Finish". What is not known stays as it is, since it may be a plug-in's."""
    return plain if (plain := given.strip().lower()) in known else given


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _whole(digits: str) -> int:
    if len(digits) > _LONGEST_QUOTE:
        raise ValueError(f"a number of {len(digits):,} digits is too long")
    return int(digits)


def _decimal(digits: str) -> int | float:
    """Some programs write 50 as 50.0."""
    whole, _, fraction = digits.partition(".")
    return _whole(whole) if fraction and not fraction.strip("0") else float(digits)


def _read_id(hand: Mapping[str, JsonValue]) -> str | int | None:
    hand_id = hand.get("id")
    if hand_id is None or (isinstance(hand_id, str | int) and not isinstance(hand_id, bool)):
        return hand_id
    raise ValueError("id: give a string or a whole number")


def _find_game(games: Mapping[str, AnyGame], hand: Mapping[str, JsonValue]) -> AnyGame:
    name = hand.get("game")
    name = _usual_spelling(name, games) if isinstance(name, str) else name
    for game in games.values():
        if game.default_for_replay if name is None else game.name == name:
            return game
    given = "none is named" if name is None else f"{_quote(name)} is not installed"
    raise ValueError(f"game: {given}. The games are: {', '.join(games)}")


def _read_finish(hand: Mapping[str, JsonValue]) -> list[int] | None:
    finish = hand.get("finish")
    if finish is None:
        return None
    if not isinstance(finish, list):
        raise ValueError("finish: give a list of whole dollars, one for each seat")
    stacks = []
    for seat, stack in enumerate(finish):
        if type(stack) is not int:
            raise ValueError(f"finish.{seat}: give whole dollars as a number, not {_quote(stack)}")
        stacks.append(stack)
    return stacks


def _first_fault(invalid: ValidationError) -> str:
    fault = invalid.errors(include_url=False)[0]
    where = ".".join(map(str, fault["loc"]))[:_LONGEST_QUOTE] or "the hand"
    given = "" if isinstance(fault["input"], dict | list) else f", not {_quote(fault['input'])}"
    return f"{where}: {fault['msg']}{given}"


def _quote(value: object) -> str:
    if isinstance(value, dict | list):
        return "a list or an object"
    text = json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
