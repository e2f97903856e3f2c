"""A private chat, and which of its user's tables a command typed there is for."""

from dataclasses import dataclass

from cardtable.chat import Button
from cardtable.plugin import Command, Quote, Refusal, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.handlers import new_game
from cardtable.table.model.draft import Footer
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Match
from cardtable.table.parsing.vocabulary import command_of
from cardtable.table.records.players import tables_of


@dataclass(frozen=True, slots=True)
class Glance:
    """One of the user's tables as it was last committed."""

    id: str
    game: AnyGame
    match: Match
    turn: int
    waiting: bool


def destination(sitting: Context, name: str, command: Command | None) -> str:
    """The table that a private command is for. Raises `Refusal` when that is unclear."""
    tables = tables_of(sitting, sitting.chat)
    if len(tables) < 2:
        return tables[0] if tables else sitting.table.id
    glances = _glances(sitting, tables)
    if command:
        glances = [each for each in glances if command_of(each.game, name)] or glances
    if sitting.message.turn is not None:
        glances = [each for each in glances if each.turn == sitting.message.turn] or glances
    # A move set in advance is for a table that is not waiting, and leaving one is too grave to guess at.
    if (command and command.kind == "move") or name in ("ask", "status", "cards"):
        glances = [each for each in glances if each.waiting] or glances
    glances = [each for each in glances if each.id == sitting.table.picked] or glances
    if len(glances) == 1:
        return glances[0].id
    if name in ("help", "rules", "stats", "top", "history", "proof") or not glances:
        return sitting.table.id
    raise Refusal("table.private.unclear", count=len(glances))


def greet(sitting: Context) -> None:
    """A plain `start`, as Telegram sends when the chat is opened. It starts no game elsewhere."""
    others = [table for table in tables_of(sitting, sitting.chat) if table != sitting.table.id]
    for table in others:
        sitting.notify(table, Input("reachable", sitting.chat, note="asked"))
    if others or sitting.table.match:
        sitting.answer(sitting.lines("table.private.ready"))
    else:
        new_game.offer_games(sitting, "table.offer.hello_private")


def pick_table(sitting: Context, text: str) -> None:
    require_private(sitting, "table")
    glances = _glances(sitting, tables_of(sitting, sitting.chat))
    if not glances:
        raise Refusal("table.no_game.private")
    if text:
        numbers = [str(number + 1) for number in range(len(glances))]
        if text.rstrip(".") not in numbers:
            raise Refusal("table.private.no_such", given=Quote(text, 20), count=len(glances))
        sitting.table.picked = glances[int(text.rstrip(".")) - 1].id
    lines, buttons = [], []
    for number, each in enumerate(glances, 1):
        marks = [("waiting", each.waiting), ("picked", each.id == sitting.table.picked)]
        lines += sitting.voice(each.game).lines(
            phrase(
                "table.private.entry",
                number=number,
                title=phrase("title"),
                count=len(each.match.players),
                players=[Quote(player.name) for player in each.match.players],
                marks=[phrase(f"table.private.{mark}") for mark, applies in marks if applies],
            )
        )
        buttons.append(
            Button(sitting.voice().text(phrase("table.button.table", number=number)), f"table {number}")
        )
    if text or len(glances) == 1:
        sitting.answer(lines)
    else:
        sitting.answer(lines + sitting.lines("table.private.pick"), Footer(buttons=tuple(buttons)))


def _glances(sitting: Context, tables: list[str]) -> list[Glance]:
    glances = []
    for name in tables:
        own = name == sitting.table.id
        table, saved = (
            (sitting.table, sitting.save()) if own else sitting.ledger.archive.table(name) or (None, "")
        )
        if table and (match := table.match) and (game := sitting.config.games.get(match.game)):
            readable = saved and match.version <= game.version and not match.paused
            prompt = game.prompt(game.load(saved, match.version)) if readable else None
            waiting = prompt is not None and match.seat_of(sitting.chat) in prompt.seats
            glances.append(Glance(name, game, match, table.turn, waiting))
    return glances


def require_private(sitting: Context, command: str) -> None:
    if not sitting.chat.private:
        raise Refusal("table.private.only", command=command)
