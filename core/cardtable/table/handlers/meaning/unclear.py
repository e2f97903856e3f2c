"""Answers what is not plainly a command. The player on the clock is never left to think that they moved."""

from collections.abc import Sequence

from cardtable.plugin import Offer, Phrase, Quote, Refusal, phrase
from cardtable.plugin.leftover import read_leftover
from cardtable.plugin.words import term_of
from cardtable.table.context import Context
from cardtable.table.handlers.meaning.readings import MoveReader, quoted, suggestions
from cardtable.table.model.draft import Answer, Refused
from cardtable.table.output.prompts import menu
from cardtable.table.output.rendering import Localizer
from cardtable.table.parsing.typed import Typed
from cardtable.table.parsing.vocabulary import TABLE_COMMANDS, command_of, owner_of
from cardtable.table.records.players import tables_of

_SHORTEST_WORD = 3
_LONGEST_LABEL = 100


def seat_on_the_clock(ctx: Context) -> int | None:
    """The sender's seat, if the game is waiting for them."""
    seat = ctx.match.seat_of(ctx.request.sender) if ctx.playing and not ctx.match.paused else None
    return seat if seat is not None and seat in ctx.running.people_asked() else None


def is_direct(ctx: Context) -> bool:
    """Whether the sender alone sees the answer."""
    return ctx.request.chat.private or bool(ctx.request.input.visit)


def not_understood(ctx: Context, typed: Typed) -> None:
    """In a group it may be talk, or another bot's command, so only what is near one of ours is answered."""
    near = suggestions(typed)
    if (seat := seat_on_the_clock(ctx)) is not None:
        _offer_moves(ctx, seat, typed, near)
    match, prefixed = ctx.table.match, typed.said.prefixed
    seated = match is not None and match.seat_of(ctx.request.sender) is not None
    if near and (prefixed if seated and not is_direct(ctx) else is_direct(ctx)):
        game = ctx.game_if_any
        names = [name for name, _ in near if _is_here(ctx, typed.grammar.split(name)[0][0])]
        if names and (prefixed or game or tables_of(ctx.transaction, ctx.request.chat)):
            raise Refusal("table.help.near_miss", commands=_as_commands(names))
    if is_direct(ctx):
        raise Refusal("table.help.pointer")


def several_meanings(ctx: Context, typed: Typed) -> None:
    """Asks which command a word with two meanings was."""
    lines = [f"{name} {typed.text}" for name in typed.names]
    seat = seat_on_the_clock(ctx)
    offers = MoveReader(ctx, seat, typed.grammar).offers_for(lines) if seat is not None else []
    word = Quote(typed.said.line.removesuffix(typed.text), 30)
    raise Refusal("table.doubt.several", offers=offers, given=word, commands=_as_commands(typed.names))


def _offer_moves(ctx: Context, seat: int, typed: Typed, near: Sequence[tuple[str, str]]) -> None:
    reader, line = MoveReader(ctx, seat, typed.grammar), typed.said.line
    moves = [(name, rest) for name, rest in near if owner_of(ctx.config, ctx.game, name.partition(" ")[0])]
    names = [name for name, rest in moves if _might_play(reader, ctx, name, rest)]
    if names:
        offers = reader.offers_for(f"{name} {text}" for name, rest in moves for text in (rest, ""))
        _suggest(ctx, seat, [*names, *(name for name, _ in near if name in TABLE_COMMANDS)], offers)
    if near and not moves:
        return
    leftover = reader.leftover(line)
    names_a_move = any(command_of(ctx.game, name) for name in leftover.commands)
    word, _, rest = line.partition(" ")
    after = read_leftover(rest, typed.grammar.words)
    like_a_move = (bool(leftover.amounts) and not after.talks) or any(not text for _, text in moves)
    if typed.said.prefixed:
        like_a_move = like_a_move or bool(moves) or len(word) < _SHORTEST_WORD
    if is_direct(ctx) or names_a_move or like_a_move or _is_a_label(ctx, line, reader.usual_offers()):
        offers = [*reader.offers_for(reader.guesses(None, line) if leftover.amounts else ())]
        offers += [
            usual for usual in reader.usual_offers() if all(usual.command != o.command for o in offers)
        ]
        raise Refusal("table.doubt.choices", offers=offers, given=quoted(typed))


def _is_a_label(ctx: Context, line: str, offers: Sequence[Offer]) -> bool:
    """Whether it is what one of their buttons says, or the first words of that."""
    words, typed = Localizer(ctx.languages.of(ctx.request.chat)), term_of(line[:_LONGEST_LABEL])
    labels = (term_of(words.label(ctx.output.text(offer.label))) for offer in offers)
    return bool(typed) and any(f"{label} ".startswith(f"{typed} ") for label in labels)


def _might_play(reader: MoveReader, ctx: Context, name: str, rest: str) -> bool:
    """Whether the move is legal, or would be with the amount or the player that it needs."""
    if reader.offers_for([f"{name} {rest}", name]):
        return True
    command = command_of(ctx.game, name)
    if command and command.kind != "move":
        return True
    return any(reader.command_in(offer.command) == name for offer in reader.usual_offers())


def _suggest(ctx: Context, seat: int, names: Sequence[str], offers: Sequence[Offer]) -> None:
    """The sentence already has the words to type, so the buttons come with no hints."""
    words = ctx.output.text(phrase("table.help.near_miss", commands=_as_commands(names)))
    buttons = [*offers, Offer("ask", phrase("table.button.ask"))]
    raise Refused(Answer([words], menu(ctx, [seat], buttons)._replace(hints=())))


def _is_here(ctx: Context, name: str) -> bool:
    owner = owner_of(ctx.config, ctx.game_if_any, name)
    return owner is None or ctx.game_if_any in (None, owner[0]) or owner[1].kind == "question"


def _as_commands(names: Sequence[str]) -> list[Phrase]:
    return [phrase("table.hint.command", command=name) for name in dict.fromkeys(names)]
