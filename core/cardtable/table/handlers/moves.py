"""A player's move, from the words to the next prompt."""

from cardtable.chat import clean
from cardtable.chat.parsing import Said, bare_command, split_command
from cardtable.plugin import Command, Move, Offer, Quote, Refusal, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.output.prompts import menu, people_asked
from cardtable.table.parsing.vocabulary import command_of, words_of
from cardtable.table.play import steps
from cardtable.table.proof.recorder import Act

LONGEST_FLAVOUR = 300


def make_move(sitting: Context, name: str, text: str, said: Said) -> None:
    command = _require_command(sitting, name)
    seat = _require_seat(sitting)
    if command.kind == "private move" and not sitting.chat.private:
        raise Refusal("table.private.only", command=name)
    move, rest = _read(sitting, seat, command, text)
    if rest and not (said.prefixed or sitting.chat.private or sitting.message.popup or command.free_text):
        return  # A reply such as "call me later" is talk.
    was_asked = seat in people_asked(sitting)
    step = steps.act(sitting, Act("move", seat, move))
    player = sitting.match.players[seat]
    if was_asked:
        player.misses = 0
    at_the_table = sitting.table.has_chat(sitting.chat)
    if at_the_table:
        player.chat = sitting.chat.id
    if any(event.audience is None for event in step.events):
        if not at_the_table:
            _confirm_in_private(sitting)
        _relay(sitting, seat, " ".join(part for part in (said.before, rest, said.after) if part))
    steps.carry_on(sitting)


def ask(sitting: Context, text: str) -> None:
    """What a button sends when it needs a second tap. It answers with a menu, and never moves."""
    name, rest = split_command(text, words_of(sitting.game))
    seat = _require_seat(sitting)
    game, referee = sitting.game, sitting.referee
    offers = game.offers(sitting.view(), seat)
    if name is None:
        if seat not in people_asked(sitting):
            raise Refusal("table.move.not_asked")
        sitting.answer([], menu(sitting, [seat], offers, sitting.voice(), game.ask(sitting.view())))
        return
    command = _require_command(sitting, name)
    if command.kind != "move":
        raise Refusal("table.private.only", command=name)
    game.play(referee.state, seat, _read(sitting, seat, command, rest)[0], referee.chance())
    offer = next((offer for offer in offers if offer.command == text), None)
    if offer is None:
        raise Refusal("table.move.not_offered")
    yes = Offer(
        text, phrase("table.button.yes", label=offer.label), phrase("table.hint.command", command=text)
    )
    show_menu(sitting, Refusal("table.move.sure", offers=[yes], label=offer.label))


def show_menu(sitting: Context, refusal: Refusal) -> None:
    seat = sitting.match.seat_of(sitting.sender)
    assert seat is not None
    offers = [*refusal.offers, Offer("ask", phrase("table.button.back"))]
    voice = sitting.voice()
    words = phrase("table.move.menu", who=Seat(seat), words=refusal.phrase)
    sitting.answer(voice.lines(words), menu(sitting, [seat], offers, voice))


def _read(sitting: Context, seat: int, command: Command, text: str) -> tuple[Move, str]:
    move, rest = sitting.game.read_move(sitting.view(), seat, command.name, text, sitting.roll())
    if (
        rest
        and not command.free_text
        and bare_command(rest, words_of(sitting.game)) not in (None, command.name)
    ):
        raise Refusal("table.move.two")
    return move, rest


def _require_command(sitting: Context, name: str) -> Command:
    command = command_of(sitting.game, name)
    if command is None:
        raise Refusal("table.move.other_game", command=name, title=phrase("title"))
    return command


def _require_seat(sitting: Context) -> int:
    match = sitting.match
    if not sitting.playing:
        raise Refusal("table.start.not_yet")
    seat = match.seat_of(sitting.sender)
    if seat is None or match.players[seat].gone:
        raise Refusal("table.move.no_seat" if seat is None else "table.move.gone")
    if match.paused:
        raise Refusal("table.paused.refusal")
    if sitting.message.turn not in (None, sitting.table.turn):
        view = sitting.view()
        if seat in people_asked(sitting):
            raise Refusal("table.move.stale_own", labels=[o.label for o in sitting.game.offers(view, seat)])
        raise Refusal("table.move.stale", now=sitting.game.ask(view))
    return seat


def _relay(sitting: Context, seat: int, flavour: str) -> None:
    if clean(flavour, LONGEST_FLAVOUR).strip(" .,!"):
        words = phrase("table.move.flavour", who=Seat(seat), text=Quote(flavour, LONGEST_FLAVOUR))
        sitting.speech.lines[:0] = [(None, line) for line in sitting.voice().lines(words, "echo")]


def _confirm_in_private(sitting: Context) -> None:
    lines, sender = sitting.speech.lines, sitting.sender
    news = [line for audience, line in lines if audience is None and line.kind == "news"]
    if news and not any(audience == sender for audience, _ in lines):
        lines.append((sender, news[0]))
