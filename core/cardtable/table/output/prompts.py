"""The end of a post: the question, and the buttons and words that answer it."""

from collections.abc import Sequence

from cardtable.chat import Button
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Fact, Offer, Phrase, Quote, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.draft import Footer


def standing_closing(sitting: Context, *, public: bool) -> Footer:
    """What the table is waiting for now. A `public` one moves the dealer on to her next line."""
    match = sitting.table.match
    if match is None:
        return Footer()
    if match.status == "lobby":
        return _lobby(sitting)
    if match.paused:
        return actions(sitting.voice(), ["resume"], phrase("table.paused.question"))
    seats = people_asked(sitting)
    if not seats:
        return Footer()
    voice, view = sitting.voice(), sitting.view()
    offers, *others = (sitting.game.offers(view, seat) for seat in seats)
    shared = [offer for offer in offers if all(offer in theirs for theirs in others)]
    if any(len(theirs) > len(shared) for theirs in (offers, *others)):
        shared.append(Offer("ask", phrase("table.button.ask"), phrase("table.hint.ask")))
    return menu(sitting, seats, shared, voice, sitting.game.ask(view), public=public)


def people_asked(sitting: Context) -> list[int]:
    prompt = sitting.game.prompt(sitting.referee.state)
    return [seat for seat in prompt.seats if sitting.match.players[seat].person] if prompt else []


def menu(
    sitting: Context,
    seats: Sequence[int],
    offers: Sequence[Offer],
    voice: Renderer,
    question: Fact = "",
    *,
    public: bool = False,
) -> Footer:
    turn = sitting.table.turn
    buttons = tuple(
        Button(voice.text(offer.label), "ask " * (offer.confirm or offer.opens_menu) + offer.command, turn)
        for offer in offers
    )
    hints = [offer.hint for offer in offers if offer.hint]
    return Footer(
        voice.lines(question, "prompt", public=public),
        voice.lines(phrase("table.hint.line", hints=hints), "hint") if hints else (),
        buttons,
        [person for seat in seats if (person := sitting.match.players[seat].person)],
    )


def actions(voice: Renderer, commands: Sequence[str], question: Fact = "") -> Footer:
    """Buttons for the table's own commands, which belong to no turn."""
    hints = [phrase("table.hint.command", command=command) for command in commands]
    return Footer(
        voice.lines(question, "prompt"),
        voice.lines(phrase("table.hint.line", hints=hints), "hint"),
        tuple(Button(voice.text(phrase(f"table.button.{command}")), command) for command in commands),
    )


def seated(sitting: Context, seat: int) -> Fact:
    badge = sitting.match.players[seat].badge
    return phrase("table.lobby.badge", who=Seat(seat), badge=badge) if badge else Seat(seat)


def _lobby(sitting: Context) -> Footer:
    match = sitting.match
    seats = sitting.game.seats(match.options)
    count = len(match.players)
    state = "short" if count < seats.least else "filling" if seats.start_when_full else "ready"
    question: list[Phrase] = [
        phrase(
            "table.lobby.seats",
            count=count,
            most=seats.most,
            players=[seated(sitting, seat) for seat in range(count)],
        ),
        phrase(f"table.lobby.{state}", count=seats.least - count, most=seats.most),
    ]
    if match.host and match.seat_of(match.host) is None:
        question.append(phrase("table.lobby.host", host=Quote(match.host_name)))
    return actions(
        sitting.voice(), ["join", "addbot", "start", "rules"], phrase("table.run_on", parts=question)
    )
