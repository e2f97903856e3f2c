"""Takes a message to its command, at this table or at the one that it is meant for."""

from collections.abc import Callable
from dataclasses import replace

from cardtable.chat import LONGEST_MESSAGE
from cardtable.chat.parsing import Said, find_command, has_second_command
from cardtable.plugin import Command, Refusal
from cardtable.plugin.leftover import read_leftover
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.handlers import (
    admin,
    direct,
    erase,
    export,
    info,
    language,
    links,
    lobby,
    moves,
    new_game,
    presence,
    seasons,
    web,
)
from cardtable.table.handlers.meaning import routing, unclear
from cardtable.table.handlers.meaning.arguments import is_question, plain_text, sure_text
from cardtable.table.handlers.meaning.grammar import grammar_for
from cardtable.table.handlers.setup import followers, settings
from cardtable.table.model.draft import Refused
from cardtable.table.model.inputs import Input
from cardtable.table.parsing.typed import NUMBER, Typed, read
from cardtable.table.parsing.vocabulary import TABLE_COMMANDS, owner_of
from cardtable.table.records.players import answer_question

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
    "hint": info.show_hint,
    "export": export.export,
    "history": info.show_history,
    "proof": info.show_proof,
    "stats": seasons.show_stats,
    "top": seasons.show_top,
    "season": seasons.season,
    "kick": admin.kick,
    "pause": admin.pause,
    "resume": admin.resume,
    "end": admin.end,
    "link": links.link,
    "unlink": links.unlink,
    "table": routing.pick_table,
    "web": web.send_link,
    "forget": erase.forget,
    "ask": moves.ask,
    "sitout": presence.sit_out,
    "back": presence.come_back,
    "host": admin.hand_over,
    "set": settings.change,
    "nextgame": followers.follow,
    "language": language.language,
}
#: These are served by a private chat's own table, wherever else its user sits.
_AT_HOME = ("new", "play", "again", "start", "language", "table", "forget", "export")


def hear(ctx: Context) -> None:
    """Raises `Refused`, and never `Refusal`."""
    try:
        if said := find_command(ctx.request.message, ctx.request.input.prefix):
            _route(ctx, read(said, grammar_for(ctx)))
    except Refusal as refusal:
        if refusal.offers and ctx.playing and ctx.match.seat_of(ctx.request.sender) is not None:
            raise Refused(moves.menu_of(ctx, refusal)) from None
        raise Refused(ctx.output.refusal(refusal)) from None


def is_end(ctx: Context) -> bool:
    """Whether the input is an `end` from someone who may say so. That must work even on broken rules."""
    message = ctx.request.input.message
    said = find_command(message, ctx.request.input.prefix) if message else None
    return said is not None and read(said, grammar_for(ctx)).names == ("end",) and admin.has_authority(ctx)


def _route(ctx: Context, typed: Typed) -> None:
    table, chat, name = ctx.table, ctx.request.chat, typed.name
    if ctx.request.input.over and (name is not None or chat.private):
        raise Refusal(f"table.limit.{ctx.request.input.over}", longest=LONGEST_MESSAGE)
    if chat.id == table.id and name in ("new", "play", "again", "top"):
        seasons.note_topic(ctx)
    if chat.id == table.id and name == "table" and len(typed.text.split()) > 1:
        _to_numbered_table(ctx, typed)
    elif chat.id == table.id and (destination := _destination(ctx, typed)) != table.id:
        ctx.pass_on(destination)
    elif chat.id == table.id or table.has_chat(chat):
        _dispatch(ctx, typed)
    elif chat.private:
        # Its own table did not know the word, or it would have kept the command.
        _dispatch(ctx, replace(typed, names=()) if name in _AT_HOME and name != "start" else typed)
    else:
        # Its link ended while the message was on its way.
        ctx.transaction.notify(chat.id, Input("unlink", chat, note=table.id))
        ctx.pass_on(chat.id)


def _destination(ctx: Context, typed: Typed) -> str:
    table, name, command = ctx.table, typed.name, _game_command(ctx, typed.name)
    if name in ("table", "forget", "nextgame") or (command and command.kind == "question"):
        return table.id
    opens = name in ("new", "play") or (name == "link" and bool(typed.text))
    if opens:
        links.step_away_if_idle(ctx)
    if opens or (ctx.request.chat.private and name in _AT_HOME):
        return table.linked_to or table.id
    return routing.destination(ctx, typed, command)


def _to_numbered_table(ctx: Context, typed: Typed) -> None:
    """`table 2 fold` is `fold` at table 2."""
    number, line = typed.text.split(maxsplit=1)
    destination, said = routing.numbered(ctx, number.rstrip(".,:")), typed.said
    inner = read(Said(line, said.before, said.after, said.prefixed and line[0].isalpha()), typed.grammar)
    if inner.name in _AT_HOME and inner.name != "start":
        raise Refusal("table.doubt.command", command=inner.name or "")
    if destination == ctx.table.id:
        _dispatch(ctx, inner)
        return
    given = ctx.request.input
    text = f"{given.prefix * inner.said.prefixed}{line}\n{said.after}"
    message = replace(ctx.request.message, text=text, addressed=True)
    ctx.transaction.notify(destination, replace(given, message=message))
    ctx.output.passed_on = True


def _dispatch(ctx: Context, typed: Typed) -> None:
    name = typed.name
    if name == NUMBER:
        has_seat = ctx.playing and ctx.match.seat_of(ctx.request.sender) is not None
        name = ctx.game.number_command if has_seat else None
    if name is None or (len(typed.names) > 1 and _is_talk(ctx, typed)):
        unclear.not_understood(ctx, typed)
        return
    if len(typed.names) > 1:
        unclear.several_meanings(ctx, typed)
    owner = owner_of(ctx.config, ctx.game_if_any, name)
    command = owner[1] if owner else None
    _require_own_button(ctx, name, command)
    quotes = name == "help" or (command is not None and (command.free_text or command.kind == "private move"))
    rest = f"{typed.text}\n{typed.said.after}"
    if not quotes and has_second_command(rest, ctx.request.input.prefix, typed.grammar.commands):
        raise Refusal("table.move.two")
    if owner is None:
        _table_command(ctx, name, typed)
    elif owner[1].kind == "question":
        _game_question(ctx, owner[0], name, typed)
    elif owner[1].kind == "look":
        info.look(ctx, name, plain_text(name, typed))
    elif _is_talk(ctx, typed, command):
        unclear.not_understood(ctx, typed)
    else:
        with presence.back_even_if_refused(ctx):
            moves.make_move(ctx, name, typed)


def _table_command(ctx: Context, name: str, typed: Typed) -> None:
    text = sure_text(ctx, name, typed)
    if text is None:
        unclear.not_understood(ctx, typed)
    elif name == "start" and _is_a_greeting(ctx):
        direct.greet(ctx)
    elif name == "start" and ctx.table.match is None:
        new_game.offer_games(ctx)
    else:
        _COMMANDS[name](ctx, text)


def _game_question(ctx: Context, game: AnyGame, name: str, typed: Typed) -> None:
    """`team?` is answered, but `evolve?` changes nothing."""
    before = dict(ctx.transaction.written)
    answer_question(ctx, game, name, plain_text(name, typed))
    if is_question(typed) and ctx.transaction.written != before:
        raise Refusal("table.doubt.command", command=name)


def _game_command(ctx: Context, name: str | None) -> Command | None:
    owner = owner_of(ctx.config, ctx.game_if_any, name) if name else None
    return owner[1] if owner else None


def _is_talk(ctx: Context, typed: Typed, command: Command | None = None) -> bool:
    """A reply such as "call me later" needs no answer, unless its sender could be making that move."""
    if typed.said.prefixed or unclear.is_direct(ctx) or (command and command.free_text):
        return False
    playable = command is None or (ctx.playing and command.kind == "move" and command in ctx.game.commands)
    if playable and unclear.seat_on_the_clock(ctx) is not None:
        return False
    return read_leftover(typed.text, typed.grammar.words).talks


def _require_own_button(ctx: Context, name: str, command: Command | None) -> None:
    """A button belongs to one game. Those under a result say for themselves which game they act on."""
    pressed, match = ctx.request.message.game, ctx.table.match
    anywhere = (
        command.kind in ("question", "look")
        if command
        else TABLE_COMMANDS[name].goes_to in ("chat", "finished")
    )
    if pressed and match and not anywhere and pressed != routing.game_id(match):
        raise Refusal("table.move.other_table")


def _is_a_greeting(ctx: Context) -> bool:
    in_a_lobby = ctx.table.match is not None and not ctx.playing
    return ctx.request.chat.id == ctx.table.id and ctx.request.chat.private and not in_a_lobby
