"""Which table a command is for, where its chat or its sender has several, and the command `table`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardtable.chat import Line
from cardtable.plugin import Command, Phrase, Quote, Refusal, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action, Answer, Footer, Refused, Text
from cardtable.table.model.state import SECOND, LastGame, Match, Table
from cardtable.table.parsing.typed import NUMBER, Typed
from cardtable.table.parsing.vocabulary import TABLE_COMMANDS, command_of
from cardtable.table.play.ending import log_name
from cardtable.table.records.players import tables_of

_GAME_ID = 8
_TIME_TO_OPEN = 5 * SECOND
_SAFE_TO_REPEAT = re.compile(r"[\w $.,~/=-]{0,60}")


@dataclass(frozen=True, eq=False)
class Summary:
    """A table with a game, as it was last committed, and as it concerns `person`."""

    table: Table
    saved: str
    game: AnyGame
    match: Match
    person: Chat

    @property
    def seated(self) -> bool:
        seat = self.match.seat_of(self.person)
        return seat is not None and not self.match.players[seat].gone

    @property
    def away(self) -> bool:
        seat = self.match.seat_of(self.person)
        return seat is not None and self.match.players[seat].away

    @cached_property
    def waiting(self) -> bool:
        if not self.seated or self.match.paused or not (running := self._running()):
            return False
        rules, state = running
        prompt = rules.prompt(state)
        return prompt is not None and self.match.seat_of(self.person) in prompt.seats

    @property
    def takes_newcomers(self) -> bool:
        running = self._running()
        return running[0].entry_open(running[1]) if running else self.match.status == "lobby"

    def _running(self) -> tuple[AnyGame, object] | None:
        """The rules and their state, unless it is a lobby or needs a newer release."""
        version = self.match.version
        if not self.saved or version > self.game.version:
            return None
        rules = self.game.for_version(version)
        return rules, rules.load(self.saved, version)


def game_id(match: Match) -> str:
    """What a button of this game carries."""
    return log_name(match)[:_GAME_ID]


def destination(ctx: Context, typed: Typed, command: Command | None) -> str:
    """The table for a command that has reached its chat's own. Raises `Refused` to ask which."""
    names, home = _candidates(ctx), ctx.table.linked_to or ctx.table.id
    if len(names) < 2:
        return names[0] if names else home
    kind = _kind_of_table(typed.name, command)
    if second := ctx.table.second:
        if kind != "chat" and _is_for_second_table(ctx, second, kind, command):
            return second
        if kind in ("chat", "finished"):
            return home
    tables = _summaries(ctx, names)
    fits = _narrowed(tables, _tests(ctx, typed.name, command, tables))
    if len(fits) == 1:
        return fits[0].table.id
    if kind in ("chat", "finished") or typed.name is None or not fits:
        return home
    is_move = typed.name == NUMBER or (command is not None and command.kind == "move")
    raise Refused(_question(ctx, typed, tables, fits, is_move=is_move))


def numbered(ctx: Context, number: str) -> str:
    """The table that `table N` means. A button names its game, since numbers change as tables close."""
    tables = _open_tables(ctx)
    if pressed := [each for each in tables if game_id(each.match) == ctx.request.message.game]:
        return pressed[0].table.id
    if not (number.isdecimal() and len(number) < 4 and 1 <= int(number) <= len(tables)):
        raise Refusal("table.private.no_such", given=Quote(number, 20), count=len(tables))
    return tables[int(number) - 1].table.id


def pick_table(ctx: Context, text: str) -> None:
    """Lists the tables. In private, `table N` also picks the one for commands that fit several."""
    tables, private = _open_tables(ctx), ctx.request.chat.private
    if text:
        picked = numbered(ctx, text.rstrip("."))
        ctx.table.picked = picked if private else None
    lines = _listed(ctx, tables, tables)
    if not private:
        ctx.output.answer(lines + ctx.output.lines("table.private.address", command="status"))
    elif text or len(tables) == 1:
        ctx.output.answer(lines)
    else:
        numbers = range(1, len(tables) + 1)
        buttons = (ctx.output.button(phrase("table.button.table", number=n), f"table {n}") for n in numbers)
        ctx.output.answer(lines + ctx.output.lines("table.private.pick"), Footer(buttons=tuple(buttons)))


def _candidates(ctx: Context) -> list[str]:
    table, chat = ctx.table, ctx.request.chat
    if chat.private and not table.linked_to:
        return tables_of(ctx.transaction, chat)
    return [table.linked_to or table.id, *([table.second] if table.second else ())]


def _is_for_second_table(ctx: Context, name: str, kind: str, command: Command | None) -> bool:
    """Whether it is for a lobby that is about to open there, or is about a game that has finished there."""
    second, _ = ctx.transaction.reader.table(name) or (Table(name), "")
    own, pressed = ctx.table, ctx.request.message.game
    if pressed:
        return second.finished(pressed) is not None
    if kind == "lobby":
        has_closed = second.last is not None and second.last.ended >= own.second_at
        opening = second.match is None and not has_closed
        return opening and ctx.playing and ctx.now < own.second_at + _TIME_TO_OPEN
    if second.last is None or (second.match and second.match.status == "playing"):
        return False
    if command:
        return command.name in second.last.answers and not (own.match and command_of(ctx.game, command.name))
    return (
        kind == "finished"
        and bool(second.last.log)
        and (ctx.playing or not _proof_is_newer(own, second.last))
    )


def _proof_is_newer(table: Table, other: LastGame) -> bool:
    return bool(table.last and table.last.log and table.last.ended >= other.ended)


def _open_tables(ctx: Context) -> list[Summary]:
    private = ctx.request.chat.private
    tables = _summaries(ctx, tables_of(ctx.transaction, ctx.request.chat) if private else _candidates(ctx))
    if not private and len(tables) < 2:
        raise Refusal("table.private.only", command="table")
    if not tables:
        raise Refusal("table.no_game.private")
    return tables


def _kind_of_table(name: str | None, command: Command | None) -> str:
    if command:
        # A move set in advance is for a table that is not waiting.
        return "seat" if command.kind == "private move" else "turn"
    return TABLE_COMMANDS[name].goes_to if name else "turn"


def _tests(
    ctx: Context, name: str | None, command: Command | None, tables: Sequence[Summary]
) -> list[Callable[[Summary], object]]:
    """What marks out the table that is meant, the surest first."""
    message, kind = ctx.request.message, _kind_of_table(name, command)
    tests: list[Callable[[Summary], object]] = [lambda each: game_id(each.match) == message.game]
    if command:
        tests.append(lambda each: command_of(each.game, command.name))
    tests.append(lambda each: each.table.turn == message.turn)
    if kind == "lobby":
        tests.append(lambda each: each.match.status == "lobby")
        tests.append(lambda each: name == "join" and not each.seated)
        tests.append(lambda each: name == "join" and each.takes_newcomers)
        tests.append(lambda each: name == "addbot" and each.game.is_cash(each.match.options))
    if kind == "host":
        tests.append(lambda each: name == "resume" and each.match.paused)
        # Someone who is playing live may well mean that game, so a slow one is never picked for them.
        plays_live = any(each.seated and not each.match.slow for each in tables)
        hosted = [each for each in tables if each.match.host == each.person and not message.admin]
        if not (plays_live and any(each.match.slow for each in hosted)):
            tests.append(lambda each: each in hosted)
    if kind in ("seat", "turn"):
        tests.append(lambda each: each.seated)
    if name in ("sitout", "back"):
        tests.append(lambda each: each.match.allows_away)
        tests.append(lambda each: each.away == (name == "back"))
    if kind == "turn":
        tests.append(lambda each: each.waiting)
    return [*tests, lambda each: each.table.id == ctx.table.picked]


def _narrowed(tables: list[Summary], tests: Sequence[Callable[[Summary], object]]) -> list[Summary]:
    for test in tests:
        if len(tables) > 1:
            tables = [each for each in tables if test(each)] or tables
    return tables


def _question(
    ctx: Context, typed: Typed, tables: Sequence[Summary], fits: Sequence[Summary], *, is_move: bool
) -> Answer:
    """Each button sends the same command again, with a table's number before it.

    The buttons stay in the chat, so each says what it does, and one for a move lasts only for this turn.
    """
    line = typed.text if typed.name == NUMBER else f"{typed.name} {typed.text}".strip()
    repeats = _SAFE_TO_REPEAT.fullmatch(line) and not (typed.said.after or typed.said.before)
    buttons: list[Action] = []
    for number, each in enumerate(tables, 1):
        if repeats and each in fits:
            name = _named(each, "table.private.button", number=number)
            label = ctx.output.text(
                phrase("table.run_on", parts=[Quote(line, 20), "→", name]), game=each.game
            )
            turn = each.table.turn if is_move else None
            buttons.append(Action(label, f"table {number} {line}", turn, game=game_id(each.match)))
    key = "table.private.unclear" if ctx.request.chat.private else "table.private.unclear_here"
    how = phrase("table.private.address", command=line if repeats else typed.name or "")
    lines = [*ctx.output.lines(key, count=len(fits)), *_listed(ctx, tables, fits)]
    return Answer(
        lines,
        Footer(hints=[ctx.output.text(how, "hint" if repeats else "news")], buttons=tuple(buttons)),
        stays=True,
    )


def _listed(ctx: Context, tables: Sequence[Summary], shown: Sequence[Summary]) -> list[Text | Line]:
    lines: list[Text | Line] = []
    for number, each in enumerate(tables, 1):
        marks = [("waiting", each.waiting), ("picked", each.table.id == ctx.table.picked)]
        entry = phrase(
            "table.private.entry",
            number=number,
            name=_named(each, "table.private.name"),
            count=len(each.match.players),
            players=[Quote(player.name) for player in each.match.players],
            marks=[phrase(f"table.private.{mark}") for mark, applies in marks if applies],
        )
        if each in shown:
            lines.append(ctx.output.text(entry, game=each.game))
    return lines


def _named(table: Summary, key: str, number: int = 0) -> Phrase:
    place = table.match.place
    return phrase(f"{key}_in" if place else key, number=number, title=phrase("title"), place=Quote(place, 32))


def _summaries(ctx: Context, names: Sequence[str]) -> list[Summary]:
    summaries = []
    for name in names:
        own = name == ctx.table.id
        table, saved = (ctx.table, ctx.save()) if own else ctx.transaction.reader.table(name) or (None, "")
        if table and (match := table.match) and (game := ctx.config.games.get(match.game)):
            summaries.append(Summary(table, saved, game, match, ctx.request.sender))
    return summaries
