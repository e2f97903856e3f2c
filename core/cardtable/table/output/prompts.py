"""The end of a post: the question, and the buttons and words that answer it."""

from collections.abc import Sequence

from cardtable.plugin import Fact, Offer, phrase
from cardtable.table.context import Context, Output
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action, Footer, Text
from cardtable.table.output import lobby


def standing_footer(ctx: Context, *, public: bool) -> Footer:
    """What the table is waiting for now. A `public` one moves the dealer on to her next line."""
    match = ctx.table.match
    if match is None:
        return Footer()
    if match.status == "lobby":
        return actions(ctx.output, lobby.commands(ctx.game, match), lobby.seating(ctx.game, match))
    if match.paused:
        return actions(ctx.output, ["resume"], phrase("table.paused.question"))
    if match.waiting:
        choices, words = lobby.while_waiting(ctx.game, match)
        choices = [*_offers_to_the_unasked(ctx), *choices]
        hints = ctx.output.hints([offer.hint for offer in choices if offer.hint])
        return Footer([ctx.output.text(words, "prompt")], hints, tuple(map(ctx.output.action, choices)))
    seats = ctx.running.people_asked()
    if not seats:
        return Footer()
    view = ctx.running.view()
    offers, *others = (ctx.game.offers(view, seat) for seat in seats)
    if not others:
        return turn_footer(ctx, seats, offers, public=public)
    shared = [offer for offer in offers if all(offer in theirs for theirs in others)]
    if any(len(theirs) > len(shared) for theirs in (offers, *others)):
        shared.append(Offer("ask", phrase("table.button.ask"), phrase("table.hint.ask")))
    return turn_footer(ctx, seats, shared, public=public)


def turn_footer(
    ctx: Context, seats: Sequence[int], offers: Sequence[Offer], *, public: bool = False
) -> Footer:
    """The game's own question."""
    view = ctx.running.view()
    footer = menu(ctx, seats, offers, ctx.game.ask(view), public=public)
    brief = ctx.game.ask_briefly(view) if ctx.table.editing else None
    return footer._replace(brief=[ctx.output.text(brief, "prompt")]) if brief else footer


def extras(ctx: Context, to: Chat) -> list[Action]:
    """The buttons that stand beside the question, for people whom it does not ask."""
    match = ctx.table.match
    if match is None:
        return []
    commands = []
    if ctx.playing and not to.private:
        # In a stream of posts it would be repeated after every move.
        on_a_board = ctx.table.has_board(to.platform) and not match.waiting
        commands = ["cards", "join"] if on_a_board and ctx.game.entry_open(ctx.running.state) else ["cards"]
    offers = lobby.extras(ctx.game, match)
    if ctx.playing and ctx.table.has_board(to.platform) and not (match.waiting or match.paused):
        offers = [*_offers_to_the_unasked(ctx), *offers]
    return [*_buttons(ctx.output, commands), *map(ctx.output.action, offers)]


def _offers_to_the_unasked(ctx: Context) -> list[Offer]:
    """What seated people may do out of turn, such as to rebuy."""
    prompt, view = ctx.running.prompt(), ctx.running.view()
    offers = (
        offer
        for seat, player in enumerate(ctx.match.players)
        if player.person and not player.gone and prompt and seat not in prompt.seats
        for offer in ctx.game.offers(view, seat)
    )
    return list({offer.command: offer for offer in offers}.values())


def menu(
    ctx: Context, seats: Sequence[int], offers: Sequence[Offer], question: Fact = "", *, public: bool = False
) -> Footer:
    """Buttons that belong to the present turn."""
    scope, turn = ctx.output.scope(), ctx.table.turn
    buttons = tuple(
        Action(
            Text(offer.label, scope),
            "ask " * (offer.confirm or offer.opens_menu) + offer.command,
            turn,
            offer.tone,
        )
        for offer in offers
    )
    return Footer(
        [Text(question, scope, "prompt", public)] if question else (),
        ctx.output.hints([offer.hint for offer in offers if offer.hint]),
        buttons,
        [person for seat in seats if (person := scope.people[seat])],
    )


def actions(output: Output, commands: Sequence[str], question: Fact = "") -> Footer:
    """Buttons for the table's own commands, which belong to no turn."""
    return Footer(
        [output.text(question, "prompt")] if question else (),
        output.hints([phrase("table.hint.command", command=command) for command in commands]),
        tuple(_buttons(output, commands)),
    )


def _buttons(output: Output, commands: Sequence[str]) -> list[Action]:
    return [output.button(phrase(f"table.button.{command}"), command) for command in commands]
