"""Replays a finished game's record, and checks every line of it. docs/proof.md gives the format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Entrant, Move, Refusal, Step, Value
from cardtable.plugin.chance import GENERATOR, commitment, seed_from
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.config import WORDING
from cardtable.table.model.state import LogPosition
from cardtable.table.proof.recorder import LOG_FORMAT, Act, Recorder, seal

Shape = TypeVar("Shape", bound=BaseModel)


class Unproven(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


class _Seat(BaseModel):
    computer: bool
    entry: dict[str, JsonValue]


class _Header(BaseModel):
    game: str
    rules: int
    sha256: str
    luck: list[str]
    options: dict[str, Value]
    seats: list[_Seat]


class _Act(BaseModel):
    do: Literal["move", "timeout", "remove", "change", "finish", "stop"]
    seat: int = 0
    move: Move | None = None
    entry: dict[str, JsonValue] | None = None


class _Secret(BaseModel):
    model_config = ConfigDict(extra="forbid")

    secret: str


def verify(games: Mapping[str, AnyGame], record: Sequence[str]) -> Iterator[str]:
    """Yields the game as it was played, and last what was proved. Raises `Unproven` at the first fault."""
    if len(record) < 2:
        raise Unproven(1, "this is not a whole record: it needs a header, and a last line with the secret")
    lines = [_parsed(number, text) for number, text in enumerate(record, 1)]
    if lines[0].get("format") != LOG_FORMAT or lines[0].get("generator") != GENERATOR:
        raise Unproven(1, f"the header must give format {LOG_FORMAT} and the generator {GENERATOR}")
    header = _shaped(_Header, 1, lines[0])
    secret = _shaped(_Secret, len(lines), lines[-1]).secret
    _check_seals(lines[:-1])
    if commitment(secret) != header.sha256:
        raise Unproven(len(lines), "the secret does not have the SHA-256 that line 1 gives")
    game = games.get(header.game)
    if game is None or game.version != header.rules:
        raise Unproven(1, f"it needs the game {header.game!r} with version {header.rules} of its rules")

    names = [f"Seat {seat + 1}" for seat in range(len(header.seats))]
    voice = Renderer(load_catalogue((WORDING, *game.wording)), names)
    referee = Recorder(game, seed_from(secret, header.luck), LogPosition())
    for number, line in enumerate(lines[:-1], 1):
        act = None if number == 1 else Act(**dict(_shaped(_Act, number, line)))
        step, written = _replay(referee, header, act, voice, number)
        _compare(number, line, json.loads(written))
        if act and act.do in ("remove", "timeout"):
            yield f"({names[act.seat]} {'leaves' if act.do == 'remove' else 'is out of time'}.)"
        yield from _told(step, voice)
    if game.prompt(referee.state) is not None:
        raise Unproven(len(lines), "the record stops before the game's end")
    yield (
        f"\nVerified: all {len(lines) - 1:,} lines follow from the secret and the moves.\n"
        f"The lobby should have shown the SHA-256 {header.sha256},\n"
        f"and the last post the seal {referee.trail.seal}."
    )


def _parsed(number: int, text: str) -> dict[str, Any]:
    try:
        line = json.loads(text)
    except (ValueError, RecursionError):
        line = None
    if not isinstance(line, dict):
        raise Unproven(number, "it is not a JSON object")
    return line


def _shaped(shape: type[Shape], number: int, line: dict[str, Any]) -> Shape:
    try:
        return shape.model_validate(line)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Unproven(number, f"{'.'.join(map(str, error['loc']))}: {error['msg']}") from None


def _check_seals(lines: Sequence[dict[str, Any]]) -> None:
    previous = ""
    for number, line in enumerate(lines, 1):
        previous = seal(previous, {name: value for name, value in line.items() if name != "seal"})
        if line.get("seal") != previous:
            raise Unproven(
                number, "its seal does not match: this line was changed, or one was added or removed"
            )


def _replay(
    referee: Recorder, header: _Header, act: Act | None, voice: Renderer, number: int
) -> tuple[Step[Any], str]:
    if act and (referee.game.prompt(referee.state) is None or not 0 <= act.seat < len(header.seats)):
        raise Unproven(number, "the game is over, or has no such seat")
    try:
        if act:
            return referee.act(act)
        voice.voices = referee.game.voices(header.options)
        entrants = [Entrant(seat.computer, seat.entry) for seat in header.seats]
        return referee.begin(header.options, entrants, header.sha256, header.luck)
    except Refusal as refusal:
        raise Unproven(number, f"the rules refuse it: {plain_text(voice.lines(refusal.phrase))}") from None
    except Exception as error:
        raise Unproven(number, f"the rules cannot play it ({type(error).__name__})") from None


def _compare(number: int, given: dict[str, Any], replayed: dict[str, Any]) -> None:
    for name in sorted(given.keys() | replayed.keys(), key=lambda name: name == "seal"):
        if given.get(name) != replayed.get(name):
            theirs, ours = (json.dumps(line.get(name), ensure_ascii=False) for line in (given, replayed))
            raise Unproven(number, f"it gives {name} {theirs}, but the secret and the moves give {ours}")


def _told(step: Step[Any], voice: Renderer) -> Iterator[str]:
    for event in step.events:
        if not event.flavour and (text := plain_text(voice.lines(event.phrase, public=True))):
            yield text if event.audience is None else f"  To {voice.names[event.audience]}: {text}"
