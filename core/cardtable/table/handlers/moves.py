"""A player's move, from the words to the next prompt."""

from cardtable.chat import clean
from cardtable.chat.parsing import split_command
from cardtable.plugin import Command, Move, Offer, Phrase, Quote, Refusal, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.handlers.meaning.readings import MoveReader
from cardtable.table.handlers.meaning.unclear import is_direct
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Draft
from cardtable.table.output.prompts import menu
from cardtable.table.parsing.typed import Typed
from cardtable.table.parsing.vocabulary import command_of, words_of
from cardtable.table.play import steps
from cardtable.table.proof.recorder import Act

LONGEST_FLAVOUR = 300
_ASKED_WHEN_TAPPED = "allin"


def make_move(ctx: Context, name: str, typed: Typed) -> None:
    command = _require_command(ctx, name)
    seat = _require_seat(ctx)
    if command.kind == "private move" and not is_direct(ctx):
        raise Refusal("table.private.only", command=name)
    reader = MoveReader(ctx, seat, typed.grammar)
    move, flavour = reader.sure_move(command, typed)
    if ctx.request.message.tapped and name == _ASKED_WHEN_TAPPED and not typed.text:
        labels = (offer.label for offer in reader.usual_offers() if offer.command == name)
        _ask_again(ctx, seat, move, name, next(labels, phrase("table.confirm.allin")))
    was_asked = seat in ctx.running.people_asked()
    step = steps.act(ctx, Act("move", seat, move))
    player = ctx.match.players[seat]
    if was_asked:
        player.misses = 0
    at_the_table = ctx.table.has_chat(ctx.request.chat)
    if at_the_table:
        player.chat = ctx.request.chat.id
        if player.chat not in ctx.match.played_from:
            ctx.match.played_from.append(player.chat)
    if any(event.audience is None for event in step.events):
        if not at_the_table:
            _confirm_in_private(ctx.output.drafts, ctx.request.sender)
        _relay(ctx, seat, flavour, keep=step.events[0].keep)
    steps.carry_on(ctx)


def ask(ctx: Context, text: str) -> None:
    """What a button sends when it needs a second tap. It answers with a menu, and never moves."""
    name, rest = split_command(text, words_of(ctx.game))
    seat = _require_seat(ctx)
    game, running = ctx.game, ctx.running
    offers = game.offers(ctx.running.view(), seat)
    if name is None:
        if seat not in ctx.running.people_asked():
            raise Refusal("table.move.not_asked")
        ctx.output.answer([], menu(ctx, [seat], offers, game.ask(ctx.running.view())))
        return
    command = _require_command(ctx, name)
    if command.kind != "move":
        raise Refusal("table.private.only", command=name)
    move = game.read_move(running.view(), seat, name, rest, ctx.player_finder())[0]
    offer = next((offer for offer in offers if offer.command == text), None)
    _ask_again(ctx, seat, move, text, offer.label if offer else None)


def _ask_again(ctx: Context, seat: int, move: Move, command: str, label: Phrase | None) -> None:
    """Refuses a move that is not legal as playing it would, and asks about one that is."""
    ctx.game.play(ctx.running.state, seat, move, ctx.running.chance())
    if label is None:
        raise Refusal("table.move.not_offered")
    yes = Offer(
        command, phrase("table.button.yes", label=label), phrase("table.hint.command", command=command)
    )
    raise Refusal("table.move.sure", offers=[yes], label=label)


def menu_of(ctx: Context, refusal: Refusal) -> Answer:
    """The answer to a refusal that has offers, which are the sender's next buttons."""
    seat = ctx.match.seat_of(ctx.request.sender)
    assert seat is not None
    offers = [*refusal.offers, Offer("ask", phrase("table.button.back"))]
    words = phrase("table.move.menu", who=Seat(seat), words=refusal.phrase)
    return Answer([ctx.output.text(words)], menu(ctx, [seat], offers))


def _require_command(ctx: Context, name: str) -> Command:
    command = command_of(ctx.game, name)
    if command is None:
        raise Refusal("table.move.other_game", command=name, title=phrase("title"))
    return command


def _require_seat(ctx: Context) -> int:
    match = ctx.match
    if not ctx.playing:
        raise Refusal("table.start.not_yet")
    seat = match.seat_of(ctx.request.sender)
    if seat is None or match.players[seat].gone:
        may_return = seat is None or ctx.game.is_cash(match.options)
        if may_return and ctx.game.entry_open(ctx.running.state) and not match.bars(ctx.request.sender):
            raise Refusal("table.move.may_join")
        raise Refusal("table.move.no_seat" if seat is None else "table.move.gone")
    if match.paused:
        raise Refusal("table.paused.refusal")
    if ctx.request.message.turn not in (None, ctx.table.turn):
        view = ctx.running.view()
        if seat in ctx.running.people_asked():
            raise Refusal("table.move.stale_own", labels=[o.label for o in ctx.game.offers(view, seat)])
        raise Refusal("table.move.stale", now=ctx.game.ask(view))
    return seat


def _relay(ctx: Context, seat: int, flavour: str, *, keep: bool) -> None:
    if clean(flavour, LONGEST_FLAVOUR).strip(" .,!…*_`"):
        words = phrase("table.move.flavour", who=Seat(seat), text=Quote(flavour, LONGEST_FLAVOUR))
        ctx.output.drafts.insert(0, Draft(None, ctx.output.text(words, "echo"), keep=keep))


def _confirm_in_private(drafts: list[Draft], sender: Chat) -> None:
    news = [draft.text for draft in drafts if draft.audience is None and draft.text.kind == "news"]
    if news and not any(draft.audience == sender for draft in drafts):
        drafts.append(Draft(sender, news[0], short=True, restated=True))
