"""Closes a match, however it ended, and frees all that it held."""

from collections.abc import Sequence
from contextlib import suppress

from cardtable.chat import Line
from cardtable.chat.plain import without_mentions
from cardtable.plugin import Refusal, Seat, Standing, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.model.state import LastGame, Match
from cardtable.table.output.prompts import actions
from cardtable.table.records import statistics
from cardtable.table.records.players import note_presence, release


def log_name(match: Match) -> str:
    """The start of the hash that the lobby showed."""
    return commitment(match.secret)[:16]


def close(sitting: Context, *, early: bool) -> None:
    match = sitting.match
    looks = _last_looks(sitting) if sitting.playing else {}
    if sitting.playing:
        standings = sitting.game.standings(sitting.referee.state)
        _announce_places(sitting, standings)
        statistics.count_result(sitting, standings, early=early)
        if match.options["proof"]:
            sitting.say("table.over.seal", seal=match.trail.seal)
    clear(sitting)
    if sitting.table.last:
        sitting.table.last.looks.update(looks)


def clear(sitting: Context, *, careers: bool = True) -> None:
    """Runs none of the game's rules, so it also serves when those are broken."""
    match, began = sitting.match, sitting.playing
    for player in match.players:
        if player.person and careers:
            release(sitting, player.person)
        if player.person:
            note_presence(sitting, player.person, None)
    if match.host:
        note_presence(sitting, match.host, None)
    provable = began and bool(match.options["proof"])
    sitting.speech.farewell = actions(sitting.voice(), ["again", "top", "proof"][: 1 + began + provable])
    if began:
        sitting.ledger.closed_logs.append(log_name(match))
        log, secret = log_name(match), match.secret * provable
    else:
        earlier = sitting.table.last
        log, secret = (earlier.log, earlier.secret) if earlier else ("", "")
    sitting.table.last = LastGame(match.game, match.options, match.solo, log, secret)
    sitting.table.match = None


def _last_looks(sitting: Context) -> dict[str, tuple[Line, ...]]:
    """They outlast the game, so they name nobody."""
    voice = sitting.voice()
    voice.names = [f"#{seat + 1}" for seat in range(len(voice.names))]
    looks = {}
    for command in sitting.game.commands:
        if command.kind == "look":
            with suppress(Refusal):
                words = sitting.game.look(sitting.view(), command.name, "")
                looks[command.name] = without_mentions(voice.lines(words))
    return looks


def _announce_places(sitting: Context, standings: Sequence[Standing | None]) -> None:
    places = sorted((standing.place, seat) for seat, standing in enumerate(standings) if standing)
    sitting.say(
        "table.over.places",
        places=[phrase("table.over.place", place=place, who=Seat(seat)) for place, seat in places],
    )
