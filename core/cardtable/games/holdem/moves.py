"""The moves: what may be typed, what is legal now, and which rule makes each."""

from dataclasses import replace

from cardtable.games.betting import BETTING_COMMANDS, BETTING_MOVES, bet_offers, play_bet, read_bet
from cardtable.games.holdem import buying
from cardtable.games.holdem.places import put_out
from cardtable.games.holdem.state import Progress, State
from cardtable.games.holdem.words import news
from cardtable.plugin import Command, Event, Move, Offer, Refusal, phrase, read_amount

COMMANDS = (
    *BETTING_COMMANDS,
    Command("show"),
    Command("rebuy", ("top up", "topup")),
    Command("buyback", ("buy back",)),
    Command("pass"),
    Command("ledger", kind="look"),
)

#: What the button sends. It holds only for a player with nothing, so a second tap buys no second stack.
_BUY_BACK = Move("rebuy", detail="broke")
_DECLINE = Offer("pass", phrase("buy.decline_button"), phrase("buy.decline_hint"), tone="danger")


def offers(view: State, seat: int) -> list[Offer]:
    """The answers to the prompt, and a rebuy for anyone without chips. `show` and `next` are only typed."""
    if view.phase == "rebuys":
        return [buying.rebuy_offer(view), _DECLINE] if seat in view.asked else []
    if view.is_broke(seat):
        return [buying.rebuy_offer(view)]
    return bet_offers(view.betting, seat)


def read_move(view: State, seat: int, command: str, text: str) -> tuple[Move, str]:
    _require_seat(view, seat)
    if command in BETTING_MOVES:
        return read_bet(view.betting, seat, command, text)
    if command == "pass":
        return Move(command), text.strip()
    if command == "buyback":
        return _BUY_BACK, text.strip()
    number, rest = buying.read_rebuy(view, seat, text) if command == "rebuy" else read_amount(text)
    return Move(command, number), rest


def make(progress: Progress, seat: int, move: Move) -> None:
    state = progress.state
    _require_seat(state, seat)
    if move.name == "show":
        _show(progress, seat, move.amount)
    elif move.name == "rebuy":
        if move == _BUY_BACK and not state.is_broke(seat):
            raise Refusal("buy.still_in")
        buying.rebuy(progress, seat, move.amount)
    elif move.name != "pass":
        progress.events += play_bet(state.betting, seat, move)
    elif state.phase == "rebuys" and seat in state.asked:
        progress.events.append(Event(None, put_out(state, seat)))
    else:
        raise Refusal("refuse.pass")


def _show(progress: Progress, seat: int, number: int | None) -> None:
    """Turns up a player's cards from the last hand that ended (H7). A button names its hand."""
    state = progress.state
    if not state.finished:
        raise Refusal("show.too_soon")
    hand = state.finished[-1]
    if number not in (None, hand.number):
        raise Refusal("show.other_hand", number=hand.number)
    if seat not in hand.players or seat in hand.shown:
        raise Refusal("show.already" if seat in hand.shown else "show.not_dealt", number=hand.number)
    hand = replace(hand, shown=(*hand.shown, seat))
    state.finished = (*state.finished[:-1], hand)
    progress.events.append(news.shown_later(progress.variant, hand, seat))


def _require_seat(state: State, seat: int) -> None:
    if state.phase == "over":
        raise Refusal("refuse.over")
    if state.players[seat].ending or state.players[seat].leaving:
        raise Refusal("refuse.out")
