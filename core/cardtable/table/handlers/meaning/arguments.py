"""The rule for doubt, for the table's own commands: what follows one must not change its meaning."""

from dataclasses import replace

from cardtable.chat.parsing import undecorated
from cardtable.plugin import Refusal, Seat, phrase
from cardtable.plugin.amounts import starts_with_amount
from cardtable.plugin.leftover import read_leftover
from cardtable.table.context import Context
from cardtable.table.handlers import admin
from cardtable.table.model.draft import Answer, Footer, Refused
from cardtable.table.parsing.typed import Typed, in_english
from cardtable.table.parsing.vocabulary import TABLE_COMMANDS

_QUESTION_MARKS = "?؟？"


def sure_text(ctx: Context, name: str, typed: Typed) -> str | None:
    """The text for the command's handler, or None if the message is only talk. Raises `Refusal`."""
    command, said, words = TABLE_COMMANDS[name], typed.said, typed.grammar.words
    text = typed.text.rstrip(_QUESTION_MARKS) if command.looks else typed.text
    leftover = read_leftover(f"{text}\n{said.after}".strip(), words)
    if command.takes in ("nothing", "player"):
        return _nothing_more(ctx, name, typed)
    if not said.prefixed and not leftover.empty and _is_talk(ctx, name, typed):
        return None
    unsure = (
        leftover.unsure if command.takes == "flavour" else command.takes == "words" and is_question(typed)
    )
    if unsure and not command.looks:
        raise Refusal("table.doubt.command", command=name)
    if command.takes == "words":
        return "" if name == "join" and leftover.empty else plain_text(name, typed)
    return text


def plain_text(name: str, typed: Typed) -> str:
    """The text after a command, in English, with no decoration or question mark."""
    text = undecorated(undecorated(typed.text).rstrip(_QUESTION_MARKS))
    return in_english(name, text, typed.grammar.words).text


def is_question(typed: Typed) -> bool:
    return any(mark in typed.text for mark in _QUESTION_MARKS)


def _is_talk(ctx: Context, name: str, typed: Typed) -> bool:
    """Without the prefix, words after a command must be ones that it could take."""
    command, text = TABLE_COMMANDS[name], typed.text
    if command.takes == "flavour" or typed.said.after:
        return True
    if not command.looks and is_question(typed):
        return True
    if name == "join" and ctx.table.match and not ctx.game.careers:
        return not starts_with_amount(text)
    return name in ("luck", "link", "season") and len(text.split()) > 1


def _nothing_more(ctx: Context, name: str, typed: Typed) -> str | None:
    """These cannot be undone, so they take no flavour."""
    said, words, seat, rest = typed.said, typed.grammar.words, None, typed.text
    may = admin.has_authority(ctx) if TABLE_COMMANDS[name].goes_to == "host" else _has_seat(ctx)
    if may and TABLE_COMMANDS[name].takes == "player" and ctx.match.players:
        seat, rest = replace(ctx.player_finder(), words=words).find(typed.text)
    if read_leftover(f"{said.before}\n{rest}\n{said.after}", words).empty:
        if may and seat is None and ctx.request.message.tapped and ctx.playing and not rest:
            _confirm(ctx, name)
        return typed.text
    if not may:
        return typed.text if said.prefixed else None
    if seat is not None:
        raise Refusal("table.doubt.player", command=name, who=Seat(seat), number=str(seat + 1))
    if TABLE_COMMANDS[name].takes == "player":
        return typed.text
    raise Refusal(f"table.doubt.{name}")


def _has_seat(ctx: Context) -> bool:
    seat = ctx.match.seat_of(ctx.request.sender)
    return seat is not None and not ctx.match.players[seat].gone


def _confirm(ctx: Context, name: str) -> None:
    """One tap in a help text or a menu sends a slash command, so it is asked about once."""
    output = ctx.output
    yes = output.button(phrase(f"table.confirm.{name}_yes"), name)._replace(tone="danger")
    no = output.button(phrase("table.confirm.no"), "status")
    hints = output.hints([phrase("table.hint.command", command=f"{name} yes")])
    footer = Footer(hints=hints, buttons=(yes, no), asked=[ctx.request.sender])
    raise Refused(Answer(output.lines(f"table.confirm.{name}"), footer))
