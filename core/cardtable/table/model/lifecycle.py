"""A table's states, and every way from one to another. Only this module sets the fields that hold them.

    idle ─open─▶ lobby ─begin─▶ playing ─wait─▶ waiting ─ask─▶ playing
                                   └──────pause────┴─▶ paused ─resume─▶ playing

`close` leads from any other state to `idle`. A game is `waiting` while nobody is there to play it.

Each state but `idle` has a deadline, `Match.look_at`, so that no table sticks. While `playing` it is the
next look at the turn's `clock`, unless only computer players are asked, who move at `computers_at`.
"""

from typing import Literal, TypeAlias

from cardtable.table.model.state import Clock, LastGame, Match, Table

Phase: TypeAlias = Literal["idle", "lobby", "playing", "waiting", "paused"]
Change: TypeAlias = Literal["open", "touch", "begin", "ask", "watch", "wait", "pause", "resume", "close"]

TRANSITIONS: dict[Phase, dict[Change, Phase]] = {
    "idle": {"open": "lobby"},
    "lobby": {"touch": "lobby", "begin": "playing", "close": "idle"},
    "playing": {"ask": "playing", "watch": "playing", "wait": "waiting", "pause": "paused", "close": "idle"},
    "waiting": {"ask": "playing", "wait": "waiting", "pause": "paused", "close": "idle"},
    "paused": {"pause": "paused", "resume": "playing", "close": "idle"},
}


class WrongPhase(Exception):
    """A handler let through what it should have refused."""


def phase(table: Table) -> Phase:
    match = table.match
    if match is None:
        return "idle"
    return "paused" if match.paused else "waiting" if match.waiting else match.status


def open_lobby(table: Table, match: Match, until: int) -> None:
    _next(table, "open")
    table.match, match.look_at = match, until


def touch(table: Table, until: int) -> None:
    """Something happened in the lobby, so it stays open for longer."""
    _change(table, "touch").look_at = until


def begin(table: Table) -> None:
    """Follow it with `ask`."""
    _change(table, "begin")


def ask(table: Table, clock: Clock | None, look_at: int | None, computers_at: int | None) -> None:
    """A question is put. It has a `clock` if a person is asked."""
    match = _change(table, "ask")
    match.clock, match.look_at, match.computers_at = clock, look_at, computers_at


def watch(table: Table, look_at: int | None) -> None:
    """The question stands, and its clock is to be looked at again."""
    _change(table, "watch").look_at = look_at


def await_computers(table: Table, at: int | None) -> None:
    _change(table, "watch").computers_at = at


def wait(table: Table, now: int, until: int) -> None:
    _stand_still(_change(table, "wait"), now, until)


def pause(table: Table, now: int, until: int) -> None:
    _stand_still(_change(table, "pause"), now, until)


def resume(table: Table) -> None:
    """Follow it with `ask` or `wait`."""
    _change(table, "resume")


def close(table: Table, last: LastGame) -> None:
    _next(table, "close")
    table.match, table.last = None, last


def _stand_still(match: Match, now: int, until: int) -> None:
    match.clock, match.look_at, match.computers_at = None, until, None
    match.still_since = match.still_since or now


def _next(table: Table, change: Change) -> Phase:
    now = phase(table)
    if change not in TRANSITIONS[now]:
        raise WrongPhase(f"{change} while {now}")
    return TRANSITIONS[now][change]


def _change(table: Table, change: Change) -> Match:
    after, match = _next(table, change), table.match
    assert match is not None
    match.status, match.paused = "lobby" if after == "lobby" else "playing", after == "paused"
    match.waiting = after == "waiting"
    return match
