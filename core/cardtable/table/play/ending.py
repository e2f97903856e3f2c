"""Closes a match, however it ended, and frees all that it held."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cardtable.plugin import Refusal, Seat, Standing, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context, Output, RunningGame
from cardtable.table.model import lifecycle
from cardtable.table.model.draft import Scope, Text
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import LastGame, Match
from cardtable.table.model.stored_text import StoredText
from cardtable.table.output.prompts import actions
from cardtable.table.records import exports, names_kept, statistics
from cardtable.table.records.players import note_presence, release


def log_name(match: Match) -> str:
    """The start of the hash that the lobby showed."""
    return commitment(match.secret)[:16]


def close(ctx: Context, *, early: bool) -> None:
    match = ctx.match
    ctx.output.begin_results()
    if early:
        # Why it ended, and a cash game's ledger, must not be left in the message of an old hand.
        ctx.output.results_from = 0
    is_cash = ctx.playing and ctx.game.is_cash(match.options)
    looks = _last_looks(ctx.running, ctx.output.scope(), named=is_cash) if ctx.playing else {}
    if ctx.playing:
        standings = ctx.running.standings()
        if not is_cash:
            _announce_places(ctx.output, standings)
        statistics.count_result(ctx.transaction, ctx.table, standings, early=early or is_cash)
        if ctx.game.exports:
            exports.remember(ctx.transaction, match, log_name(match))
        if match.options["proof"]:
            ctx.output.say("table.over.seal", seal=match.trail.seal)
    clear(ctx)
    if ctx.table.last:
        ctx.table.last.answers.update(looks)
    for seat, player in enumerate(match.players):
        if is_cash and player.person:
            names_kept.keep(ctx.transaction, ctx.table, player.person, seat)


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
    names_kept.drop_all(ctx.transaction, ctx.table)
    provable = began and bool(match.options["proof"])
    ctx.output.farewell = actions(ctx.output, ["again", "top", "proof"][: 1 + began + provable])
    last = LastGame(match.game, match.options, match.solo, tag=log_name(match)[:8], ended=ctx.now)
    if began:
        ctx.transaction.closed_logs.append(log_name(match))
        later = tuple(match.later_secrets) * provable
        last = replace(last, log=log_name(match), secret=match.secret * provable, later_secrets=later)
        ctx.table.played[match.game] = replace(last, answers={})
    elif earlier := ctx.table.last:
        last = replace(last, log=earlier.log, secret=earlier.secret, later_secrets=earlier.later_secrets)
    lifecycle.close(ctx.table, last)
    tell_sibling(ctx)


def tell_sibling(ctx: Context) -> None:
    """Lets the chat's other table know that a game has opened or closed at this one."""
    if sibling := ctx.table.sibling:
        ctx.transaction.notify(sibling, Input("sibling"))


def _last_looks(running: RunningGame, scope: Scope, *, named: bool) -> dict[str, StoredText]:
    """They outlast the game, so they name nobody, but for a cash game's, whose ledger is its result."""
    if not named:
        scope = scope._replace(names=tuple(map(names_kept.nameless, range(len(scope.names)))))
    looks = {}
    for command in running.rules.commands:
        if command.kind == "look":
            with suppress(Refusal):
                words = running.rules.look(running.view(), command.name, "")
                looks[command.name] = StoredText.of(Text(words, scope))
    return looks


def _announce_places(output: Output, standings: Sequence[Standing | None]) -> None:
    by_place: dict[int, list[Seat]] = {}
    for seat, standing in enumerate(standings):
        if standing:
            by_place.setdefault(standing.place, []).append(Seat(seat))
    places = [
        phrase("table.over.tied" if len(who) > 1 else "table.over.place", place=place, who=who)
        for place, who in sorted(by_place.items())
    ]
    output.say("table.over.places", places=places)
