"""Checks what a game returns. A fault found here sets one command aside, and nothing of it is written."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from cardtable.plugin import Admission, Award, Entry, Event, Phrase, Prompt, Standing, Step, Tally, Value

#: Far above any sum in a game, and far enough below Redis's 64 bits that a statistic never overflows.
LARGEST_TALLY = 10**15
_LONGEST_NAME = 100


class BrokenRules(Exception):
    """Says which promise of the plug-in interface was broken, and never what a card is."""


def check_step(step: Step[Any], seats: int) -> None:
    for event in step.events:
        _require(isinstance(event, Event) and isinstance(event.phrase, Phrase), "an event needs a phrase")
        _require(event.audience is None or _is_seat(event.audience, seats), "an event's audience is no seat")
    for tally in step.tallies:
        _require(isinstance(tally, Tally) and _is_seat(tally.seat, seats), "a tally is for no seat")
        _require(_is_word(tally.name), "a tally's name must be a short word")
        _require(_is_whole(tally.amount, -LARGEST_TALLY, LARGEST_TALLY), "a tally must be a whole number")
    for award in step.awards:
        _require(isinstance(award, Award), "an award must be an Award")
        _require(award.seat is None or _is_seat(award.seat, seats), "an award is for no seat")
    _require(all(isinstance(recap, Phrase) for recap in step.recaps), "a recap must be a phrase")
    _require(step.awards_after is None or type(step.awards_after) is int, "awards_after must be a count")


def check_prompt(prompt: Prompt | None, seats: int) -> Prompt | None:
    if prompt is not None:
        _require(_is_whole(prompt.number, -(2**63), 2**63 - 1), "a prompt's number must be a whole number")
        _require(
            all(_is_seat(seat, seats) for seat in prompt.seats), "a prompt asks a seat that is not there"
        )
        named = prompt.clock in ("turn", "short")
        _require(named or _is_whole(prompt.clock, 0, 2**31), "a prompt's clock must be whole seconds")
    return prompt


def check_standings(standings: Sequence[Standing | None], seats: int) -> Sequence[Standing | None]:
    _require(len(standings) == seats, "there must be one standing for each seat")
    for standing in standings:
        _require(standing is None or type(standing.place) is int, "a place must be a whole number")
    return standings


def check_admission(admission: Admission) -> Admission:
    _require(isinstance(admission.badge, str), "a badge must be text")
    check_entry(admission.entry)
    return admission


def check_entry(entry: Entry) -> dict[str, JsonValue]:
    _require(_is_json(dict(entry)), "an entry must be JSON")
    return dict(entry)


def check_values(options: Mapping[str, Value]) -> None:
    for value in options.values():
        _require(isinstance(value, bool | int | str), "an option must be a switch, a whole number or text")


def _is_seat(seat: object, seats: int) -> bool:
    return _is_whole(seat, 0, seats - 1)


def _is_whole(number: object, least: int, most: int) -> bool:
    return isinstance(number, int) and not isinstance(number, bool) and least <= number <= most


def _is_word(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= _LONGEST_NAME and name.isprintable()


def _is_json(value: object) -> bool:
    try:
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError):
        return False
    return True


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BrokenRules(otherwise)
