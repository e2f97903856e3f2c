"""What `cardtable tables` says of a table. It picks each fact by name, so that no secret comes along."""

from typing import Any

from cardtable.chat import plain_text
from cardtable.plugin import NewerFormat, Phrase
from cardtable.plugin.chance import commitment
from cardtable.store.admin.inspection import Stored
from cardtable.store.reader import RedisReader
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Player, Table
from cardtable.table.model.transaction import Transaction
from cardtable.table.output.rendering import Localizer
from cardtable.table.processor import describe
from cardtable_workers.cli.admin.installation import Installation
from cardtable_workers.runtime import wiring


def address(chat: Chat) -> str:
    """As the allow-list and the block-list write it."""
    return f"{chat.platform}:{chat.user if chat.private else chat.group}"


def summary(stored: Stored) -> dict[str, Any]:
    table = stored.table
    match = table.match if table else None
    return {
        "id": stored.id,
        "game": match.game if match else table.last.game if table and table.last else None,
        "status": _status(table),
        "parked": stored.parked,
        "players": len(match.players) if match else 0,
        "waiting_commands": stored.waiting,
        "chats": [address(chat) for chat in table.chats] if table else [],
    }


def details(installation: Installation, stored: Stored, *, reveal: bool) -> dict[str, Any]:
    report, table = summary(stored), stored.table
    if table is None or (match := table.match) is None:
        return report
    report |= {
        "options": match.options,
        "sha256": commitment(match.secret),
        "host": address(match.host) if match.host else None,
        "turn": table.turn,
        "seats": [_seat(player) for player in match.players],
    }
    if match.status == "playing":
        try:
            report |= _position(installation, table, stored.saved, reveal)
        except Exception as error:
            # A table whose game is missing or broken is the very one that an operator looks at.
            reason = str(error) if isinstance(error, NewerFormat) else describe(error)
            report["position"] = [f"It cannot be shown: {reason}"]
    return report


def _status(table: Table | None) -> str:
    if table is None:
        return "unreadable"
    if table.match:
        return "paused" if table.match.paused else table.match.status
    return "linked" if table.linked_to else "over" if table.last else "unused"


def _seat(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "user": address(player.person) if player.person else None,
        "computer": player.level,
        "left": player.gone,
    }


def _position(installation: Installation, table: Table, saved: str, reveal: bool) -> dict[str, Any]:
    config, reader = wiring.table_config(installation.settings), RedisReader(installation.database)
    ctx = Context(config, table, saved, Transaction(reader), now=0)
    ctx.take(Input("tick"))
    running, players = ctx.running, ctx.match.players

    def shown(words: Phrase) -> str:
        return plain_text(Localizer(config.language).lines([ctx.output.text(words)]))

    prompt = running.prompt()
    position: dict[str, Any] = {
        "to_move": [players[seat].name for seat in prompt.seats] if prompt else [],
        "position": shown(ctx.game.describe_table(running.view())[0]).splitlines(),
    }
    if reveal:
        position["hands"] = [shown(running.hand(seat)[0]) for seat in range(len(players))]
    return position
