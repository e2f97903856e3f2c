"""Takes a message to its command, at this table or at the one that it is meant for."""

from collections.abc import Callable

from cardtable.chat import LONGEST_MESSAGE
from cardtable.chat.parsing import Said, find_command, has_second_command, near_miss, split_command
from cardtable.plugin import Command, Refusal
from cardtable.table.context import Context
from cardtable.table.handlers import admin, direct, erase, info, language, links, lobby, moves, new_game
from cardtable.table.model.draft import Refused
from cardtable.table.model.inputs import Input
from cardtable.table.parsing.vocabulary import owner_of, vocabulary
from cardtable.table.records import statistics
from cardtable.table.records.players import answer_question, tables_of

_COMMANDS: dict[str, Callable[[Context, str], None]] = {
    "new": new_game.new,
    "play": new_game.play,
    "again": new_game.again,
    "join": lobby.join,
    "luck": lobby.add_luck,
    "leave": lobby.leave,
    "addbot": lobby.add_computers,
    "start": lobby.start,
    "status": info.show_status,
    "cards": info.show_cards,
    "help": info.show_help,
    "rules": info.show_rules,
    "history": info.show_history,
    "proof": info.show_proof,
    "stats": statistics.show_stats,
    "top": statistics.show_top,
    "kick": admin.kick,
    "pause": admin.pause,
    "resume": admin.resume,
    "end": admin.end,
    "link": links.link,
    "unlink": links.unlink,
    "table": direct.pick_table,
    "forget": erase.forget,
    "ask": moves.ask,
    "language": language.language,
}
_TAKE_WORDS = (
    "new",
    "play",
    "join",
    "luck",
    "addbot",
    "help",
    "rules",
    "stats",
    "kick",
    "link",
    "ask",
    "language",
)
#: Stands for the name of a bare number's command, which only the table that plays the game knows.
_NUMBER = ""


def hear(ctx: Context) -> None:
    """Raises `Refused`, and never `Refusal`."""
    try:
        if said := find_command(ctx.request.message, ctx.request.input.prefix):
            _dispatch(ctx, said)
    except Refusal as refusal:
        if refusal.offers and ctx.playing and ctx.match.seat_of(ctx.request.sender) is not None:
            raise Refused(moves.menu_of(ctx, refusal)) from None
        raise Refused(ctx.output.refusal(refusal)) from None


def is_end(ctx: Context) -> bool:
    """Whether the input is an `end` from someone who may say so. That must work even on broken rules."""
    message = ctx.request.input.message
    said = find_command(message, ctx.request.input.prefix) if message else None
    name = split_command(said.line, vocabulary(ctx.config, None))[0] if said else None
    return name == "end" and admin.has_authority(ctx)


def _dispatch(ctx: Context, said: Said) -> None:
    words = vocabulary(ctx.config, ctx.game_if_any)
    name, text = (_NUMBER, said.line) if said.is_number else split_command(said.line, words)
    if ctx.request.input.over and (name is not None or ctx.request.chat.private):
        raise Refusal(f"table.limit.{ctx.request.input.over}", longest=LONGEST_MESSAGE)
    owner = owner_of(ctx.config, ctx.game_if_any, name) if name else None
    command = owner[1] if owner else None
    if _passed_on(ctx, name, text, command):
        return
    if name == _NUMBER:
        has_seat = ctx.playing and ctx.match.seat_of(ctx.request.sender) is not None
        name = ctx.game.number_command if has_seat else None
    if name is None:
        _not_understood(ctx, said)
        return
    quotes = name == "help" or (command is not None and (command.free_text or command.kind == "private move"))
    if not quotes and has_second_command(f"{text}\n{said.after}", ctx.request.input.prefix, words):
        raise Refusal("table.move.two")
    if name not in _COMMANDS:
        if owner and owner[1].kind == "question":
            answer_question(ctx, owner[0], name, text)
        elif owner and owner[1].kind == "look":
            info.look(ctx, name, text)
        else:
            moves.make_move(ctx, name, text, said)
    elif name == "start" and _is_a_greeting(ctx):
        direct.greet(ctx)
    elif name == "start" and ctx.table.match is None:
        new_game.offer_games(ctx)
    elif said.prefixed or ctx.request.chat.private or not text or name in _TAKE_WORDS:
        _COMMANDS[name](ctx, text)


def _passed_on(ctx: Context, name: str | None, text: str, command: Command | None) -> bool:
    table, chat = ctx.table, ctx.request.chat
    if chat.id != table.id:
        if chat.private or table.has_chat(chat):
            return False
        # Its link ended while the message was on its way.
        ctx.transaction.notify(chat.id, Input("unlink", chat, note=table.id))
        ctx.pass_on(chat.id)
        return True
    if name in ("table", "forget") or (command and command.kind == "question"):
        return False
    opens = name in ("new", "play") or (name == "link" and bool(text))
    if opens:
        links.step_away_if_idle(ctx)
    destination = table.linked_to or table.id
    if (
        chat.private
        and not table.linked_to
        and not opens
        and name not in (None, "start", "again", "language")
    ):
        destination = direct.destination(ctx, name or "", command)
    if destination != table.id:
        ctx.pass_on(destination)
    return destination != table.id


def _is_a_greeting(ctx: Context) -> bool:
    in_a_lobby = ctx.table.match is not None and not ctx.playing
    return ctx.request.chat.id == ctx.table.id and ctx.request.chat.private and not in_a_lobby


def _not_understood(ctx: Context, said: Said) -> None:
    """In a group it may be another bot's command, so only a seated player's near miss is answered."""
    match, in_private = ctx.table.match, ctx.request.chat.private
    seated = match is not None and match.seat_of(ctx.request.sender) is not None
    if in_private or (seated and said.prefixed):
        guess = near_miss(said.line, vocabulary(ctx.config, ctx.game_if_any))
        if guess and (said.prefixed or seated or tables_of(ctx.transaction, ctx.request.chat)):
            raise Refusal("table.help.near_miss", command=guess)
    if in_private:
        raise Refusal("table.help.pointer")
