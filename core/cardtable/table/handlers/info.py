"""Commands that only look: `status`, `cards`, `help`, `rules`, `history` and `proof`."""

import json

from cardtable.chat import File
from cardtable.chat.parsing import split_command
from cardtable.plugin import Quote, Refusal, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.model.draft import Answer
from cardtable.table.output.prompts import standing_closing
from cardtable.table.parsing.options import all_options, find_game
from cardtable.table.parsing.vocabulary import command_of, owner_of, vocabulary
from cardtable.table.records.statistics import chat_on_record


def show_status(sitting: Context, _: str, greeting: str | None = None) -> None:
    match = sitting.match
    lines = sitting.lines(greeting) if greeting else []
    picture = None
    if sitting.playing:
        words, scene = sitting.game.describe_table(sitting.view())
        lines += sitting.voice().lines(words)
        picture = sitting.voice().picture(scene) if scene and match.options["pictures"] else None
        seat = match.seat_of(sitting.sender)
        if sitting.chat.private and seat is not None:
            lines += sitting.voice().lines(sitting.hand(seat)[0])
    else:
        lines += sitting.lines("table.status.lobby", title=phrase("title"), host=Quote(match.host_name))
    closing = standing_closing(sitting, public=False)
    sitting.speech.answer = Answer(lines, closing, current=True, picture=picture)


def show_cards(sitting: Context, _: str) -> None:
    match, sender = sitting.table.match, sitting.sender
    seat = match.seat_of(sender) if match else None
    scene = None
    if seat is None:
        words = phrase("table.cards.no_seat")
    elif not sitting.playing:
        words = phrase("table.cards.not_dealt")
    else:
        words, scene = sitting.hand(seat)
    if sitting.message.popup and not sitting.chat.private:
        sitting.answer(sitting.voice().lines(words), brief=True)
        return
    sitting.whisper(sender, words, scene)
    if match and seat is not None:
        # If this cannot be delivered either, they are owed the advice again.
        match.players[seat].advised = False


def show_help(sitting: Context, text: str) -> None:
    game = sitting.topic
    if not text:
        lines = sitting.lines("table.help.intro")
        if game:
            commands = [phrase("table.hint.command", command=command.name) for command in game.commands]
            lines += sitting.lines("table.help.game", title=phrase("title"), commands=commands)
        sitting.answer(lines + sitting.lines("table.help.rest"))
        return
    name, _ = split_command(text.lstrip(f"{sitting.input.prefix}!/ "), vocabulary(sitting.config, game))
    if name is None:
        try:
            show_rules(sitting, text)
        except Refusal:
            raise Refusal("table.help.unknown", given=Quote(text, 30)) from None
    elif owner := owner_of(sitting.config, game, name):
        sitting.answer(sitting.voice(owner[0]).lines(phrase(f"help.{name}")))
    else:
        lines = sitting.lines(f"table.help.command.{name}")
        for each in sitting.config.games.values() if name == "new" else ():
            lines += sitting.lines("table.help.options", game=each.name, options=list(all_options(each)))
        sitting.answer(lines)


def show_rules(sitting: Context, text: str) -> None:
    games, last = sitting.config.games, sitting.table.last
    game = find_game(games, text)[0] or sitting.topic or (games.get(last.game) if last else None)
    if game is None:
        choices = [phrase("table.hint.command", command=f"rules {name}") for name in games]
        raise Refusal("table.help.which_rules", choices=choices)
    sitting.answer(sitting.voice(game).lines(phrase("rules")))


def show_history(sitting: Context, _: str) -> None:
    recaps = sitting.ledger.committed().history(chat_on_record(sitting))
    if not recaps:
        raise Refusal("table.history.none")
    head = sitting.lines("table.history.head", count=len(recaps))
    sitting.answer([*head, *(line for recap in recaps for line in recap.lines)])


def look(sitting: Context, name: str, text: str) -> None:
    """One of the game's own `look` commands."""
    last = sitting.table.last
    if not sitting.playing and last and name in last.looks:
        sitting.answer(last.looks[name])
    elif command_of(sitting.game, name) is None:
        raise Refusal("table.move.other_game", command=name, title=phrase("title"))
    elif not sitting.playing:
        raise Refusal("table.start.not_yet")
    else:
        sitting.answer(sitting.voice().lines(sitting.game.look(sitting.view(), name, text)))


def show_proof(sitting: Context, _: str) -> None:
    match, last = sitting.table.match, sitting.table.last
    if match and (sitting.playing or not (last and last.log)):
        key = "table.proof.running" if match.options["proof"] else "table.proof.off"
        raise Refusal(key, sha256=commitment(match.secret))
    if last is None or not last.log:
        raise Refusal("table.proof.none")
    if not last.secret:
        raise Refusal("table.proof.off")
    log = sitting.ledger.committed().log(last.log)
    lines = sitting.lines("table.proof.secret", secret=last.secret, sha256=commitment(last.secret))
    if not log:
        sitting.answer(lines + sitting.lines("table.proof.expired"))
        return
    name = f"cardtable-{last.log}.jsonl"
    instead = sitting.lines("table.proof.no_files", table=sitting.table.id)
    file = File(name, record_text(list(log), last.secret), tuple(instead))
    sitting.speech.answer = Answer(lines + sitting.lines("table.proof.verify", file=name), file=file)


def record_text(log: list[str], secret: str) -> str:
    """The file that `cardtable verify` reads."""
    return "\n".join([*log, json.dumps({"secret": secret})]) + "\n"
