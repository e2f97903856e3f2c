"""B7: each natural revealed earns $5 from the house, and a hand that won unseen may be shown."""

from collections.abc import Sequence

from cardtable.games.blackjack import maria, telling
from cardtable.games.blackjack.cards import NATURAL
from cardtable.games.blackjack.state import Dealing, State, Unshown
from cardtable.plugin import Event, Money, Offer, Phrase, Refusal, Seat, phrase

BONUS = 5

_SHOW = Offer("show", phrase("blackjack.button.show"))


def pay_naturals(state: State, seats: Sequence[int]) -> Phrase:
    for seat in seats:
        state.betting.stacks[seat] += BONUS
    return phrase("blackjack.bonus.paid", who=telling.names(seats), count=len(seats), dollars=Money(BONUS))


def keep_unshown(dealing: Dealing, seat: int) -> None:
    """The winner may show the hand once, until the next round ends."""
    state, who = dealing.state, Seat(seat)
    state.unshown = None
    if seat in state.gone or len(state.players) == 1:
        return
    state.unshown = Unshown(seat, state.hands[seat], state.round)
    if seat not in state.computers:
        dealing.events.append(Event(None, phrase("blackjack.folds.may_show", who=who), offers=[_SHOW]))
    elif state.hands[seat].strength == NATURAL:
        # A computer player moves only when it is asked, so it claims its bonus here.
        _turn_up(dealing, state.unshown, pay_now=True)
        return
    maria.remark(dealing, "won_by_folds", who=who)


def show(dealing: Dealing, seat: int) -> None:
    unshown = dealing.state.unshown
    if unshown is None or unshown.seat != seat:
        raise Refusal("blackjack.refuse.nothing_to_show")
    _turn_up(dealing, unshown, pay_now=not dealing.state.in_round)


def pay_bonus_due(dealing: Dealing) -> None:
    """It is paid between rounds, so that it cannot reopen the betting of a player who is all in."""
    state = dealing.state
    if state.bonus_due is not None:
        dealing.events.append(Event(None, pay_naturals(state, [state.bonus_due])))
        state.bonus_due = None


def _turn_up(dealing: Dealing, unshown: Unshown, *, pay_now: bool) -> None:
    state, (seat, hand, won_in) = dealing.state, unshown
    state.unshown = None
    if won_in == state.round:
        state.revealed = (seat,)
    dealing.tell("blackjack.show", who=Seat(seat), round=won_in, hand=telling.cards_and_total(hand))
    if hand.strength == NATURAL and pay_now:
        dealing.events.append(Event(None, pay_naturals(state, [seat])))
    elif hand.strength == NATURAL:
        state.bonus_due = seat
        dealing.tell("blackjack.bonus.due", dollars=Money(BONUS))
    maria.on_show(dealing, seat, hand.strength)
