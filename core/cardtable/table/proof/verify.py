"""Replays a finished game's record, and checks every line of it. docs/proof.md gives the format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError

from cardtable.chat import clean, plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Entrant, Refusal, Step, Value
from cardtable.plugin.chance import GENERATOR, commitment, seed_from
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.config import WORDING
from cardtable.table.model.state import LogPosition
from cardtable.table.proof.reading import RecordLine, Unproven, sealed_lines
from cardtable.table.proof.recorder import LOG_FORMAT, Act, Recorder

__all__ = ["Unproven", "replay_log", "verify"]

Shape = TypeVar("Shape")

_MOST_SEATS = 100
_LONGEST_QUOTE = 300
#: What the table announces, and so no event of the game tells.
_ASIDES = {
    "remove": "({who} leaves.)",
    "timeout": "({who} is out of time.)",
    "enter": "({who} joins.)",
    "away": "({who} is away.)",
    "back": "({who} is back.)",
    "reseed": "(The game was restored. Later deals come from a new secret, with SHA-256 {sha256}.)",
}


class _Seat(BaseModel):
    computer: bool
    entry: dict[str, JsonValue]


class _Header(BaseModel):
    game: str
    rules: int
    sha256: str
    luck: list[str]
    options: dict[str, Value]
    seats: list[_Seat] = Field(min_length=1, max_length=_MOST_SEATS)


class _Secret(BaseModel):
    model_config = ConfigDict(extra="forbid")

    secret: str
    later: list[str] = []


_HEADER, _ACT, _SECRET = TypeAdapter(_Header), TypeAdapter(Act), TypeAdapter(_Secret)


def verify(games: Mapping[str, AnyGame], record: Sequence[str]) -> Iterator[str]:
    """Yields the game as it was played, and last what was proved. Raises `Unproven` at the first fault."""
    first, last, count = _ends(record)
    if first.fields.get("format") != LOG_FORMAT or first.fields.get("generator") != GENERATOR:
        raise Unproven(
            first.number, f"the header must give format {LOG_FORMAT} and the generator {GENERATOR}"
        )
    header, secrets = _shaped(_HEADER, first), _shaped(_SECRET, last)
    if commitment(secrets.secret) != header.sha256:
        raise Unproven(last.number, f"the secret does not have the SHA-256 that line {first.number} gives")
    game = _rules(games, header, first.number)

    names = [f"Seat {seat + 1}" for seat in range(_MOST_SEATS)]
    renderer = Renderer(load_catalogue((WORDING, *game.wording)), names)
    recorder = _recorder(game, header, [secrets.secret, *secrets.later])
    later: list[str] = []
    for line in islice(sealed_lines(record), count - 1):
        act = None if line.number == first.number else _shaped(_ACT, line)
        step, written = _replay(recorder, header, act, renderer, line.number)
        _compare(line.number, line.fields, json.loads(written))
        if act and act.do in _ASIDES:
            yield _ASIDES[act.do].format(who=names[act.seat], sha256=act.sha256)
        if act and act.do == "reseed":
            later.append(f"after a restore the SHA-256 {act.sha256},\n")
        yield from _told(step, renderer)
    if game.prompt(recorder.state) is not None:
        raise Unproven(last.number, "the record stops before the game's end")
    yield (
        f"\nVerified: all {count - 1:,} lines follow from the secret and the moves.\n"
        f"The lobby should have shown the SHA-256 {header.sha256},\n{''.join(later)}"
        f"and the last post the seal {recorder.trail.seal}."
    )


def replay_log(
    games: Mapping[str, AnyGame], log: Sequence[str], secrets: Sequence[str]
) -> tuple[AnyGame | None, Iterator[Any]]:
    """The rules of a stored log, and their state after each line. No rules if it or its game is gone."""
    header = _Header.model_validate_json(log[0]) if log else None
    if header is None or header.game not in games:
        return None, iter(())
    recorder = _recorder(games[header.game].for_version(header.rules), header, secrets)

    def states() -> Iterator[Any]:
        yield _begin(recorder, header)[0].state
        for line in log[1:]:
            yield recorder.act(_ACT.validate_json(line))[0].state

    return recorder.game, states()


def _recorder(game: AnyGame, header: _Header, secrets: Sequence[str]) -> Recorder:
    return Recorder(game, seed_from(secrets[0], header.luck), LogPosition(), later_secrets=secrets[1:])


def _begin(recorder: Recorder, header: _Header) -> tuple[Step[Any], str]:
    entrants = [Entrant(seat.computer, seat.entry) for seat in header.seats]
    return recorder.begin(header.options, entrants, header.sha256, header.luck)


def _ends(record: Sequence[str]) -> tuple[RecordLine, RecordLine, int]:
    """Checks every seal. Returns the first line, the last, and how many there are."""
    lines = sealed_lines(record)
    first = last = next(lines, None)
    if first is None or last is None:
        raise Unproven(1, "it is not a JSON object that starts a record, and nor is any later line")
    count = 1
    for line in lines:
        last, count = line, count + 1
    if count < 2 or "seal" in last.fields:
        raise Unproven(
            last.number, "this is not a whole record: it needs a header, and a last line with the secret"
        )
    return first, last, count


def _rules(games: Mapping[str, AnyGame], header: _Header, number: int) -> AnyGame:
    """The rules that the game was played by, if they allow its options."""
    installed = games.get(header.game)
    game = installed.for_version(header.rules) if installed else None
    if game is None or game.version != header.rules:
        raise Unproven(
            number, f"it needs the game {header.game[:40]!r} with version {header.rules} of its rules"
        )
    for option in game.options:
        value = header.options.get(option.name, option.default)
        try:
            if value != option.default:
                option.read(option.show(value))
        except (Refusal, TypeError, ValueError):
            raise Unproven(number, f"the option {option.name} is outside its range") from None
    return game


def _shaped(shape: TypeAdapter[Shape], line: RecordLine) -> Shape:
    try:
        return shape.validate_python(line.fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = clean(".".join(map(str, error["loc"])), _LONGEST_QUOTE)
        raise Unproven(line.number, f"{where}: {error['msg']}") from None


def _replay(
    recorder: Recorder, header: _Header, act: Act | None, renderer: Renderer, number: int
) -> tuple[Step[Any], str]:
    game = recorder.game
    seats = len(game.standings(recorder.state)) + (act.do == "enter") if act else 0
    if act and (game.prompt(recorder.state) is None or not 0 <= act.seat < min(seats, _MOST_SEATS)):
        raise Unproven(number, "the game is over, or has no such seat")
    try:
        if act:
            return recorder.act(act)
        renderer.voices = game.voices(header.options)
        return _begin(recorder, header)
    except Refusal as refusal:
        reason = clean(plain_text(renderer.lines(refusal.phrase)), _LONGEST_QUOTE)
        raise Unproven(number, f"the rules refuse it: {reason}") from None
    except Exception as error:
        raise Unproven(number, f"the rules cannot play it ({type(error).__name__})") from None


def _compare(number: int, given: dict[str, Any], replayed: dict[str, Any]) -> None:
    for name in sorted(given.keys() | replayed.keys(), key=lambda name: name == "seal"):
        if given.get(name) != replayed.get(name):
            theirs, ours = (
                clean(json.dumps(line.get(name), ensure_ascii=False), _LONGEST_QUOTE)
                for line in (given, replayed)
            )
            raise Unproven(
                number, f"it gives {clean(name, 40)} {theirs}, but the secret and the moves give {ours}"
            )


def _told(step: Step[Any], renderer: Renderer) -> Iterator[str]:
    for event in step.events:
        if not event.flavour and (text := plain_text(renderer.lines(event.phrase, public=True))):
            yield text if event.audience is None else f"  To {renderer.names[event.audience]}: {text}"
