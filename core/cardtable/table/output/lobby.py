"""What a lobby, or a game that waits for players, says and offers."""

from cardtable.plugin import Fact, Money, Offer, Option, Phrase, Quote, Seat, Value, phrase
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.lengths import in_words, lobby_life, turn_length
from cardtable.table.model.state import SECOND, Match
from cardtable.table.parsing.options import is_quick, unusual, with_defaults

_NAMED_VALUES = ("live", "slow", "easy", "strong", "tournament", "cash", "on", "off")


def opening(match: Match) -> Phrase:
    if match.solo:
        return phrase("table.lobby.solo", title=phrase("title"))
    return phrase("table.lobby.opened", host=Quote(match.host_name), title=phrase("title"))


def terms(game: AnyGame, match: Match) -> Phrase:
    """The pace, the length and any unusual options."""
    options = with_defaults(game, match.options)
    parts: list[Fact] = [phrase("table.lobby.quick")] if is_quick(game, options) else []
    parts.append(phrase("table.lobby.clock", time=in_words(turn_length(match))))
    if length := game.usual_length(options):
        parts.append(phrase("table.lobby.length", length=length))
    if chosen := unusual(game, options):
        parts.append(phrase("table.lobby.options", options=chosen))
    return phrase("table.lobby.terms", terms=parts)


def seal(match: Match) -> Phrase:
    proof = "off" if not match.options["proof"] else "solo" if match.solo else "on"
    return phrase(f"table.lobby.proof.{proof}", sha256=commitment(match.secret))


def introduction(game: AnyGame, match: Match) -> list[Phrase]:
    return [opening(match), phrase("pitch"), terms(game, match), seal(match)]


def seated(match: Match, seat: int) -> Fact:
    """A player, with what they bring to the game."""
    badge = match.players[seat].badge
    return phrase("table.lobby.badge", who=Seat(seat), badge=badge) if badge else Seat(seat)


def seating(game: AnyGame, match: Match) -> Phrase:
    """Who is seated, and what the lobby waits for."""
    seats = game.seats(match.options)
    count = len(match.players)
    state = "short" if count < seats.least else "filling" if seats.start_when_full else "ready"
    players = [seated(match, seat) for seat in range(count)]
    parts = [
        phrase("table.lobby.seats", count=count, most=seats.most, players=players),
        phrase(f"table.lobby.{state}", count=seats.least - count, most=seats.most),
    ]
    if match.host and match.seat_of(match.host) is None:
        parts.append(phrase("table.lobby.host", host=Quote(match.host_name)))
    return phrase("table.run_on", parts=parts)


def commands(game: AnyGame, match: Match) -> list[str]:
    """The lobby's buttons."""
    return ["join", "addbot", "start", "rules"]


def extras(game: AnyGame, match: Match) -> list[Offer]:
    """Buttons beside the table's question: for setting a lobby up, or for coming back to a game."""
    if match.status == "playing":
        away = any(player.away for player in match.players) and not match.waiting
        return [Offer("back", phrase("table.button.back_in"))] if away else []
    own = game.careers.lobby_offers(match.options) if game.careers else ()
    return [*own, Offer("set", phrase("table.button.set"))]


def while_waiting(game: AnyGame, match: Match) -> tuple[list[Offer], Phrase]:
    """What may be done while nobody is there to play, and what the table says meanwhile."""
    commands = {"back": "back_in"} if any(player.away for player in match.players) else {}
    is_cash = game.is_cash(match.options)
    commands |= {"join": "join", "addbot": "addbot"} if is_cash else {}
    offers = [
        Offer(command, phrase(f"table.button.{label}"), phrase("table.hint.command", command=command))
        for command, label in commands.items()
    ]
    key = "table.away.waiting_cash" if is_cash else "table.away.waiting"
    return offers, phrase(key, time=in_words(lobby_life(match)))


def value_label(option: Option, value: Value) -> Fact:
    """An option's value as a button shows it."""
    if option.name == "clock":
        return in_words(int(value) * SECOND)
    if option.show(value) in _NAMED_VALUES:
        return phrase(f"table.option.value.{option.show(value)}")
    return Money(int(value)) if option.name == "stack" and isinstance(value, int) else option.show(value)
