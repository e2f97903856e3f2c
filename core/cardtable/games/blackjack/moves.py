"""The moves: what may be typed, what is legal now, and which rule makes each."""

from cardtable.games.betting import (
    BETTING_COMMANDS,
    BETTING_MOVES,
    bet_offers,
    play_bet,
    read_bet,
    safe_bet,
)
from cardtable.games.blackjack import banter, elimination, hitting, maria, showing, telling
from cardtable.games.blackjack.state import BETTING_PHASES, Dealing, State
from cardtable.plugin import Command, Move, Offer, Refusal, phrase

COMMANDS = (
    *BETTING_COMMANDS,
    Command("hit", ("hit me", "twist")),
    Command("stand", ("stay", "stick")),
    Command("show"),
    Command("eat", ("claim",)),
    Command("say", free_text=True),
    Command("pass"),
)

_TIMED_OUT = Move("pass", detail="clock")


def _offer(command: str, words: str) -> Offer:
    return Offer(command, phrase(f"blackjack.button.{words}"), phrase(f"blackjack.hint.{words}"))


_OFFERS = {
    "hits": (_offer("hit", "hit"), _offer("stand", "stand")),
    "eating": (_offer("eat", "eat"), _offer("pass", "pass")),
    "banter": (_offer("pass", "banter"),),
}


def offers(view: State, seat: int) -> list[Offer]:
    """The answers to the prompt. `say`, `show` and `next` answer none, and may be typed out of turn."""
    if view.phase in BETTING_PHASES:
        return bet_offers(view.betting, seat)
    return list(_OFFERS[view.phase]) if seat in view.asked else []


def read_move(view: State, seat: int, command: str, text: str) -> tuple[Move, str]:
    """B15: any move may carry flavour text. It never changes the move."""
    if command in BETTING_MOVES:
        _require_betting(view, seat, command)
        return read_bet(view.betting, seat, command, text)
    if command == "say" and not text.strip():
        raise Refusal("blackjack.refuse.say_what")
    return Move(command), text.strip()


def safe_move(view: State, seat: int) -> Move:
    """The move that the clock makes: check if that is allowed, else fold; stand; pass."""
    if view.phase in BETTING_PHASES:
        return safe_bet(view.betting, seat)
    return Move("stand") if view.phase == "hits" else _TIMED_OUT


def make(dealing: Dealing, seat: int, move: Move) -> None:
    state = dealing.state
    if state.phase == "over" or seat in state.gone:
        raise Refusal("blackjack.refuse.over" if state.phase == "over" else "blackjack.refuse.gone")
    if move.name == "say":
        banter.say(dealing, seat)
    elif move.name == "show":
        showing.show(dealing, seat)
    elif move.name in BETTING_MOVES:
        _require_betting(state, seat, move.name)
        pot, own_turn = state.betting.pot, state.betting.turn == seat
        dealing.events += play_bet(state.betting, seat, move)
        if own_turn:
            state.note_bet(seat, raised=move.name == "raise")
        maria.on_bet(dealing, seat, move, pot)
    elif (
        not any(offer.command == move.name for offer in offers(state, seat)) or state.phase in BETTING_PHASES
    ):
        raise _not_now(state, seat, move.name)
    elif move.name == "hit":
        hitting.hit(dealing, seat)
    elif move.name == "stand":
        hitting.stand(dealing, seat)
    elif state.phase == "eating":
        elimination.answer(dealing, seat, hungry=move.name == "eat")
    else:
        banter.keep_silent(dealing, seat, timed_out=move == _TIMED_OUT)


def _require_betting(view: State, seat: int, command: str) -> None:
    if view.phase not in BETTING_PHASES or not view.is_in(seat):
        raise _not_now(view, seat, command)


def _not_now(view: State, seat: int, command: str) -> Refusal:
    if view.phase == "over":
        return Refusal("blackjack.refuse.over")
    now = phrase(f"blackjack.now.{view.phase}")
    if seat in view.asked:
        hints = [offer.hint for offer in offers(view, seat) if offer.hint]
        return Refusal("blackjack.refuse.not_now", now=now, moves=hints)
    if not view.is_in(seat) and view.phase != "banter":
        return Refusal("blackjack.refuse.out")
    who = telling.names(view.asked)
    if any(offer.command == command for offer in _OFFERS.get(view.phase, ())):
        return Refusal("blackjack.refuse.not_your_turn", who=who)
    return Refusal("blackjack.refuse.not_now_nor_you", now=now, who=who)
