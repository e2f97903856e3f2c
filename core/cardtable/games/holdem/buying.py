"""Buying chips: to take a seat (T10, H10, H12), or to carry on (H9, H11)."""

import re

from cardtable.games.holdem.options import MOST_SEATS, Structure
from cardtable.games.holdem.state import Player, Progress, State
from cardtable.plugin import (
    Entrant,
    Entry,
    Event,
    Fact,
    Money,
    Offer,
    Quote,
    Refusal,
    Seat,
    phrase,
    read_amount,
)
from cardtable.plugin.words import load_words

#: Everyone who has sat down keeps a seat number, for their place or their line in the ledger.
_MOST_IN_A_TOURNAMENT, _MOST_IN_A_CASH_GAME = 18, 60
_BEFORE_A_SUM = re.compile(r"^(?:for|with)\s+(?=\$?\d)", re.IGNORECASE)


def read_entry(structure: Structure, text: str, *, late: bool) -> Entry:
    """The buy-in that the text after `join` names. Once the game is on, its range depends on the player."""
    text = _BEFORE_A_SUM.sub("", text.strip())
    if not structure.cash:
        if read_amount(text)[0] not in (None, structure.stack):
            raise Refusal("buy.fixed", stack=Money(structure.stack))
        return {}
    least, most = structure.least_buy_in, structure.most_buy_in
    dollars, rest = _read_sum(text, least, most)
    if _hints_at_a_sum(rest) or not (dollars is None or late or least <= dollars <= most):
        raise _outside(Quote(text, 24), least, most)
    return {} if dollars is None else {"buy_in": dollars}


def read_rebuy(state: State, seat: int, text: str) -> tuple[int | None, str]:
    """The amount, if any, and the flavour."""
    if not state.structure.cash:
        return read_amount(text)
    least, most = _room_to_add(state, seat)
    dollars, rest = _read_sum(text, least, most)
    return dollars, rest


def first_buy_in(structure: Structure, entry: Entry) -> int:
    """The options may have changed in the lobby since the entry was read."""
    dollars = entry.get("buy_in")
    if not structure.cash or not isinstance(dollars, int):
        return structure.stack
    return min(max(dollars, structure.least_buy_in), structure.most_buy_in)


def enter(progress: Progress, seat: int, entrant: Entrant) -> None:
    state, structure = progress.state, progress.state.structure
    if not state.entry_open:
        raise Refusal("late.closed")
    room = structure.seats if structure.cash else MOST_SEATS
    if len(state.seated) >= room:
        raise Refusal("late.full", count=room)
    if seat == len(state.players):
        _add_seat(state, entrant)
    elif not (structure.cash and 0 <= seat < len(state.players) and state.players[seat].ending):
        raise Refusal("join.already")
    dollars = _late_buy_in(structure, entrant, 0 if entrant.computer else state.players[seat].left_with)
    state.change(seat, computer=entrant.computer, ending=None)
    _buy(state, seat, dollars)
    progress.tell("late.next_hand", who=Seat(seat), stack=Money(dollars))


def may_rebuy(state: State, seat: int) -> bool:
    """In a tournament, where computer players never do."""
    player = state.players[seat]
    willing = not (player.computer or player.leaving or player.ending)
    return willing and player.exit is not None and state.entry_open and player.rebuys < state.structure.rebuys


def offer_rebuy(progress: Progress, seat: int) -> None:
    """To a player who has just lost their last chip. In a cash game a computer player takes it at once."""
    state = progress.state
    if state.players[seat].computer:
        rebuy(progress, seat, None)
        return
    structure = state.structure
    key = "buy.offer_cash" if structure.cash else "buy.offer"
    words = phrase(key, who=Seat(seat), stack=Money(structure.stack), last=structure.late)
    progress.events.append(Event(None, words, offers=[rebuy_offer(state)], keep=True))


def rebuy_offer(state: State) -> Offer:
    stack = state.structure.stack
    return Offer("buyback", phrase("buy.button", stack=Money(stack)), phrase("buy.hint"), tone="success")


def rebuy(progress: Progress, seat: int, dollars: int | None) -> None:
    state = progress.state
    dollars = _top_up(state, seat, dollars) if state.structure.cash else _fresh_stack(state, seat, dollars)
    state.change(seat, exit=None, rebuys=state.players[seat].rebuys + 1)
    _buy(state, seat, dollars)
    progress.tell("buy.rebought", who=Seat(seat), dollars=Money(dollars))


def _late_buy_in(structure: Structure, entrant: Entrant, left_with: int) -> int:
    """Whoever returns brings back at least what they took, even if that is above the usual most."""
    dollars = entrant.entry.get("buy_in")
    if not structure.cash or not isinstance(dollars, int):
        return max(structure.stack, left_with)
    if dollars < left_with:
        raise Refusal("buy.return", least=Money(left_with))
    least, most = max(structure.least_buy_in, left_with), max(structure.most_buy_in, left_with)
    if not least <= dollars <= most:
        raise _outside(Money(dollars), least, most)
    return dollars


def _read_sum(text: str, least: int, most: int) -> tuple[int | None, str]:
    """A lone word in the amount's place is more likely a bad amount than flavour, unless it is known."""
    outside = _outside(Quote(text.strip(), 24), least, most)
    try:
        dollars, rest = read_amount(text)
    except Refusal as refusal:
        if refusal.phrase.key == "amount.negative":
            raise outside from None
        raise
    if dollars is None and rest.isalpha() and rest.lower() not in load_words().kinds:
        raise outside
    return dollars, rest


def _hints_at_a_sum(text: str) -> bool:
    words = load_words()
    return any(map(str.isdigit, text)) or any(
        word in words.numbers or {"qualifiers", "opening_qualifiers"}.intersection(words.kinds.get(word, ()))
        for word in text.lower().split()
    )


def _outside(given: Fact, least: int, most: int) -> Refusal:
    return Refusal("buy.range", given=given, least=Money(least), most=Money(most))


def _fresh_stack(state: State, seat: int, dollars: int | None) -> int:
    if not may_rebuy(state, seat):
        possible = state.entry_open and state.players[seat].rebuys < state.structure.rebuys
        raise Refusal("buy.not_broke" if possible else "buy.no_more")
    if dollars not in (None, state.structure.stack):
        raise Refusal("buy.fixed", stack=Money(state.structure.stack))
    return state.structure.stack


def _top_up(state: State, seat: int, dollars: int | None) -> int:
    """With no amount it adds a stack, or what fits."""
    least, most = _room_to_add(state, seat)
    if dollars is not None and not least <= dollars <= most:
        raise _outside(Money(dollars), least, most)
    return dollars or min(state.structure.stack, most)


def _room_to_add(state: State, seat: int) -> tuple[int, int]:
    """The least and the most. What is staked in this hand counts towards the limit."""
    structure = state.structure
    held = state.chips(seat) + (state.betting.stakes[seat] if state.is_playing(seat) else 0)
    least, most = max(1, structure.least_buy_in - held), structure.most_buy_in - held
    if most < 1:
        raise Refusal("buy.at_most", most=Money(structure.most_buy_in))
    return least, most


def _add_seat(state: State, entrant: Entrant) -> None:
    most = _MOST_IN_A_CASH_GAME if state.structure.cash else _MOST_IN_A_TOURNAMENT
    if len(state.players) >= most:
        raise Refusal("buy.too_many", count=most)
    state.players += (Player(entrant.computer),)
    state.betting.add_seat(0)


def _buy(state: State, seat: int, dollars: int) -> None:
    player = state.players[seat]
    state.change(seat, bought=player.bought + dollars, incoming=player.incoming + dollars)
