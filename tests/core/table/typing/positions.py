"""Positions to type at, and what came of a message."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardtable_workers.runtime.wiring import installed_games
from tests.support.tables import Room, mover, seated

HIGHCARD = Path(__file__).parents[4] / "examples/highcard"


class Outcome(NamedTuple):
    """`played` is the move that was logged, as in "raise 200"."""

    played: str | None
    changed: bool
    answer: str
    buttons: list[str]


@cache
def games():
    sys.path.insert(0, str(HIGHCARD))
    from cardtable_highcard import HighCard

    return {**installed_games(), "highcard": HighCard()}


def _betting(room):
    seated("ann", "bob", "cy", "dee", game="pokermon seats=4 stack=5000 blinds=25/50", room=room)
    room.say(mover(room), "!fold")


def _blackjack(room):
    seated("ann", "bob", game="blackjack banter=off", room=room)
    while "hit" not in room.prompt().commands:
        room.say(mover(room), "!check")


SET_UPS = {
    "betting": _betting,
    "blackjack": _blackjack,
    "a plug-in": lambda room: seated("ann", "bob", game="highcard", room=room),
}


@cache
def _stored(position, language):
    """Tries deals until the host, Ann, is the one on the clock."""
    for seed in range(50):
        room = Room(seed, games=games())
        room.say("ann", f"!language {language}")
        SET_UPS[position](room)
        if mover(room) == "ann":
            return room.config, room.stored, room.records
    raise AssertionError("Ann is never on the clock")


def room_at(position, language="en"):
    room = Room(games=games())
    room.config, stored, records = _stored(position, language)
    room.stored, room.records = dict(stored), dict(records)
    return room


def send(room, text, user="ann", **more):
    def state():
        tables = (room.table(name) for name in room.stored)
        return [(repr(table.match), saved) for table, saved in tables if table.match], room.records

    before = state()
    logged = sum(map(len, room._logs.values()))
    heard = room.say(user, text, **more)
    moves = [json.loads(line).get("move") for log in room._logs.values() for line in log][logged:]
    played = (
        " ".join(str(moves[0][part]) for part in ("name", "amount") if part in moves[0])
        if moves and moves[0]
        else None
    )
    answer = "\n".join(each.text for each in heard)
    return Outcome(
        played, state() != before, answer, [command for each in heard for command in each.commands]
    )
