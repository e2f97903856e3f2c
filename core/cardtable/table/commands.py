"""Takes a message to its command, at this table or at the one that it is meant for."""

from collections.abc import Callable

from cardtable.chat import LONGEST_MESSAGE
from cardtable.chat.parsing import Said, find_command, has_second_command, near_miss, split_command
from cardtable.plugin import Command, Refusal
from cardtable.table import forgetting, hosting, links, lobby, looking, moves, opening, private, statistics
from cardtable.table.inputs import Input
from cardtable.table.players import answer_question, tables_of
from cardtable.table.sitting import Sitting
from cardtable.table.vocabulary import owner_of, vocabulary

_COMMANDS: dict[str, Callable[[Sitting, str], None]] = {
    "new": opening.new,
    "play": opening.play,
    "again": opening.again,
    "join": lobby.join,
    "luck": lobby.add_luck,
    "leave": lobby.leave,
    "addbot": lobby.add_computers,
    "start": lobby.start,
    "status": looking.show_status,
    "cards": looking.show_cards,
    "help": looking.show_help,
    "rules": looking.show_rules,
    "history": looking.show_history,
    "proof": looking.show_proof,
    "stats": statistics.show_stats,
    "top": statistics.show_top,
    "kick": hosting.kick,
    "pause": hosting.pause,
    "resume": hosting.resume,
    "end": hosting.end,
    "link": links.link,
    "unlink": links.unlink,
    "table": private.pick_table,
    "forget": forgetting.forget,
    "ask": moves.ask,
}
_TAKE_WORDS = ("new", "play", "join", "luck", "addbot", "help", "rules", "stats", "kick", "link", "ask")
#: Stands for the name of a bare number's command, which only the table that plays the game knows.
_NUMBER = ""


def hear(sitting: Sitting) -> None:
    try:
        if said := find_command(sitting.message, sitting.input.prefix):
            _obey(sitting, said)
    except Refusal as refusal:
        if refusal.offers and sitting.playing and sitting.topic is sitting.game:
            moves.show_menu(sitting, refusal)
        else:
            sitting.answer(sitting.voice().lines(refusal.phrase), brief=True)


def is_end(sitting: Sitting) -> bool:
    """Whether the input is an `end` from someone who may say so. That must work even on broken rules."""
    message = sitting.input.message
    said = find_command(message, sitting.input.prefix) if message else None
    name = split_command(said.line, vocabulary(sitting.house, None))[0] if said else None
    return name == "end" and hosting.has_authority(sitting)


def _obey(sitting: Sitting, said: Said) -> None:
    words = vocabulary(sitting.house, sitting.topic)
    name, text = (_NUMBER, said.line) if said.is_number else split_command(said.line, words)
    if sitting.input.over and (name is not None or sitting.chat.private):
        raise Refusal(f"table.limit.{sitting.input.over}", longest=LONGEST_MESSAGE)
    owner = owner_of(sitting.house, sitting.topic, name) if name else None
    command = owner[1] if owner else None
    if _passed_on(sitting, name, text, command):
        return
    if name == _NUMBER:
        has_seat = sitting.playing and sitting.match.seat_of(sitting.sender) is not None
        name = sitting.game.number_command if has_seat else None
    if name is None:
        _not_understood(sitting, said)
        return
    quotes = name == "help" or (command is not None and (command.free_text or command.kind == "private move"))
    if not quotes and has_second_command(f"{text}\n{said.after}", sitting.input.prefix, words):
        raise Refusal("table.move.two")
    if name not in _COMMANDS:
        if owner and owner[1].kind == "question":
            answer_question(sitting, owner[0], name, text)
        elif owner and owner[1].kind == "look":
            looking.look(sitting, name, text)
        else:
            moves.make_move(sitting, name, text, said)
    elif name == "start" and _is_a_greeting(sitting):
        private.greet(sitting)
    elif name == "start" and sitting.table.match is None:
        opening.offer_games(sitting)
    elif said.prefixed or sitting.chat.private or not text or name in _TAKE_WORDS:
        _COMMANDS[name](sitting, text)


def _passed_on(sitting: Sitting, name: str | None, text: str, command: Command | None) -> bool:
    table, chat = sitting.table, sitting.chat
    if chat.id != table.id:
        if chat.private or table.has_chat(chat):
            return False
        # Its link ended while the message was on its way.
        sitting.notify(chat.id, Input("unlink", chat, note=table.id))
        sitting.pass_on(chat.id)
        return True
    if name in ("table", "forget") or (command and command.kind == "question"):
        return False
    opens = name in ("new", "play") or (name == "link" and bool(text))
    if opens:
        links.step_away_if_idle(sitting)
    destination = table.linked_to or table.id
    if chat.private and not table.linked_to and not opens and name not in (None, "start", "again"):
        destination = private.destination(sitting, name or "", command)
    if destination != table.id:
        sitting.pass_on(destination)
    return destination != table.id


def _is_a_greeting(sitting: Sitting) -> bool:
    in_a_lobby = sitting.table.match is not None and not sitting.playing
    return sitting.chat.id == sitting.table.id and sitting.chat.private and not in_a_lobby


def _not_understood(sitting: Sitting, said: Said) -> None:
    """In a group it may be another bot's command, so only a seated player's near miss is answered."""
    match, in_private = sitting.table.match, sitting.chat.private
    seated = match is not None and match.seat_of(sitting.sender) is not None
    if in_private or (seated and said.prefixed):
        guess = near_miss(said.line, vocabulary(sitting.house, sitting.topic))
        if guess and (said.prefixed or seated or tables_of(sitting, sitting.chat)):
            raise Refusal("table.help.near_miss", command=guess)
    if in_private:
        raise Refusal("table.help.pointer")
