"""Closes a match, however it ended, and frees all that it held."""

from collections.abc import Sequence
from contextlib import suppress

from cardtable.plugin import Refusal, Seat, Standing, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context, Output, RunningGame
from cardtable.table.model import lifecycle
from cardtable.table.model.draft import Scope, Text
from cardtable.table.model.state import LastGame, Match
from cardtable.table.model.stored_text import StoredText
from cardtable.table.output.prompts import actions
from cardtable.table.records import statistics
from cardtable.table.records.players import note_presence, release


def log_name(match: Match) -> str:
    """The start of the hash that the lobby showed."""
    return commitment(match.secret)[:16]


def close(ctx: Context, *, early: bool) -> None:
    match = ctx.match
    ctx.output.begin_results()
    looks = _last_looks(ctx.running, ctx.output.scope()) if ctx.playing else {}
    if ctx.playing:
        standings = ctx.running.standings()
        _announce_places(ctx.output, standings)
        statistics.count_result(ctx.transaction, ctx.table, standings, early=early)
        if match.options["proof"]:
            ctx.output.say("table.over.seal", seal=match.trail.seal)
    clear(ctx)
    if ctx.table.last:
        ctx.table.last.answers.update(looks)


def clear(ctx: Context, *, careers: bool = True) -> None:
    """Runs none of the game's rules, so it also serves when those are broken."""
    match, began = ctx.match, ctx.playing
    for player in match.players:
        if player.person and careers:
            release(ctx, player.person)
        if player.person:
            note_presence(ctx.transaction, ctx.table.id, player.person, None)
    if match.host:
        note_presence(ctx.transaction, ctx.table.id, match.host, None)
    provable = began and bool(match.options["proof"])
    ctx.output.farewell = actions(ctx.output, ["again", "top", "proof"][: 1 + began + provable])
    if began:
        ctx.transaction.closed_logs.append(log_name(match))
        log, secret = log_name(match), match.secret * provable
    else:
        earlier = ctx.table.last
        log, secret = (earlier.log, earlier.secret) if earlier else ("", "")
    lifecycle.close(ctx.table, LastGame(match.game, match.options, match.solo, log, secret))


def _last_looks(running: RunningGame, scope: Scope) -> dict[str, StoredText]:
    """They outlast the game, so they name nobody."""
    nameless = scope._replace(names=tuple(f"#{seat + 1}" for seat in range(len(scope.names))))
    looks = {}
    for command in running.rules.commands:
        if command.kind == "look":
            with suppress(Refusal):
                words = running.rules.look(running.view(), command.name, "")
                looks[command.name] = StoredText.of(Text(words, nameless))
    return looks


def _announce_places(output: Output, standings: Sequence[Standing | None]) -> None:
    places = sorted((standing.place, seat) for seat, standing in enumerate(standings) if standing)
    output.say(
        "table.over.places",
        places=[phrase("table.over.place", place=place, who=Seat(seat)) for place, seat in places],
    )
