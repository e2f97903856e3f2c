"""A private chat, and which of its user's tables a command typed there is for."""

from dataclasses import dataclass

from cardtable.chat import Line
from cardtable.plugin import Command, Quote, Refusal, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context, Request
from cardtable.table.handlers import new_game
from cardtable.table.model.draft import Footer, Text
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Match
from cardtable.table.parsing.vocabulary import command_of
from cardtable.table.records.players import tables_of


@dataclass(frozen=True, slots=True)
class Summary:
    """One of the user's tables as it was last committed."""

    id: str
    game: AnyGame
    match: Match
    turn: int
    waiting: bool


def destination(ctx: Context, name: str, command: Command | None) -> str:
    """The table that a private command is for. Raises `Refusal` when that is unclear."""
    tables = tables_of(ctx.transaction, ctx.request.chat)
    if len(tables) < 2:
        return tables[0] if tables else ctx.table.id
    summaries = _summaries(ctx, tables)
    if command:
        summaries = [each for each in summaries if command_of(each.game, name)] or summaries
    if ctx.request.message.turn is not None:
        summaries = [each for each in summaries if each.turn == ctx.request.message.turn] or summaries
    # A move set in advance is for a table that is not waiting, and leaving one is too grave to guess at.
    if (command and command.kind == "move") or name in ("ask", "status", "cards"):
        summaries = [each for each in summaries if each.waiting] or summaries
    summaries = [each for each in summaries if each.id == ctx.table.picked] or summaries
    if len(summaries) == 1:
        return summaries[0].id
    if name in ("help", "rules", "stats", "top", "history", "proof") or not summaries:
        return ctx.table.id
    raise Refusal("table.private.unclear", count=len(summaries))


def greet(ctx: Context) -> None:
    """A plain `start`, as Telegram sends when the chat is opened. It starts no game elsewhere."""
    others = [table for table in tables_of(ctx.transaction, ctx.request.chat) if table != ctx.table.id]
    for table in others:
        ctx.transaction.notify(table, Input("reachable", ctx.request.chat, note="asked"))
    if others or ctx.table.match:
        ctx.output.answer(ctx.output.lines("table.private.ready"))
    else:
        new_game.offer_games(ctx, "table.offer.hello_private")


def pick_table(ctx: Context, text: str) -> None:
    require_private(ctx.request, "table")
    summaries = _summaries(ctx, tables_of(ctx.transaction, ctx.request.chat))
    if not summaries:
        raise Refusal("table.no_game.private")
    if text:
        numbers = [str(number + 1) for number in range(len(summaries))]
        if text.rstrip(".") not in numbers:
            raise Refusal("table.private.no_such", given=Quote(text, 20), count=len(summaries))
        ctx.table.picked = summaries[int(text.rstrip(".")) - 1].id
    lines: list[Text | Line] = []
    buttons = []
    for number, each in enumerate(summaries, 1):
        marks = [("waiting", each.waiting), ("picked", each.id == ctx.table.picked)]
        lines += [
            ctx.output.text(
                phrase(
                    "table.private.entry",
                    number=number,
                    title=phrase("title"),
                    count=len(each.match.players),
                    players=[Quote(player.name) for player in each.match.players],
                    marks=[phrase(f"table.private.{mark}") for mark, applies in marks if applies],
                ),
                game=each.game,
            )
        ]
        buttons.append(ctx.output.button(phrase("table.button.table", number=number), f"table {number}"))
    if text or len(summaries) == 1:
        ctx.output.answer(lines)
    else:
        ctx.output.answer(lines + ctx.output.lines("table.private.pick"), Footer(buttons=tuple(buttons)))


def _summaries(ctx: Context, tables: list[str]) -> list[Summary]:
    summaries = []
    for name in tables:
        own = name == ctx.table.id
        table, saved = (ctx.table, ctx.save()) if own else ctx.transaction.reader.table(name) or (None, "")
        if table and (match := table.match) and (game := ctx.config.games.get(match.game)):
            rules = ctx.config.rules_of(match)
            readable = saved and match.version <= game.version and not match.paused
            prompt = rules.prompt(rules.load(saved, match.version)) if readable else None
            waiting = prompt is not None and match.seat_of(ctx.request.chat) in prompt.seats
            summaries.append(Summary(name, game, match, table.turn, waiting))
    return summaries


def require_private(request: Request, command: str) -> None:
    if not request.chat.private:
        raise Refusal("table.private.only", command=command)
