"""In order, each player still in the hand hits as often as they like and then stands.

B4: going over 21 is a secret. Nothing here reads a private card, except to tell its owner their total.
"""

from cardtable.games.blackjack import maria, telling
from cardtable.games.blackjack.cards import SIDES, faces, low_total
from cardtable.games.blackjack.state import Dealing
from cardtable.plugin import Event, Seat


def open_hits(dealing: Dealing) -> None:
    state = dealing.state
    state.phase, state.waiting = "hits", tuple(state.betting.in_hand)
    state.betting.clear_bets()
    maria.on_hits_open(dealing)


def find_hitter(dealing: Dealing) -> bool:
    """Whether anyone is still to hit or stand. A player who left while all in stands unasked (T4)."""
    state = dealing.state
    while state.waiting and state.waiting[0] in state.gone:
        stand(dealing, state.waiting[0])
    return bool(state.waiting)


def hit(dealing: Dealing, seat: int) -> None:
    state, card = dealing.state, dealing.dice.roll(SIDES)
    hand = state.hands[seat]._replace(hits=(*state.hands[seat].hits, card))
    state.hands = (*state.hands[:seat], hand, *state.hands[seat + 1 :])
    dealing.tell("blackjack.hit", who=Seat(seat), card=faces([card]))
    dealing.events.append(Event(seat, telling.own_hand(state, seat, "blackjack.hand.hit")[0]))
    if hand.plainly_over:
        # B5: a player whose public cards alone add up to 20 or more stands automatically.
        state.stop_waiting_for(seat)
        dealing.tell("blackjack.plainly_over", who=Seat(seat), showing=low_total(hand.hits))
        maria.remark(dealing, "plainly_over", who=Seat(seat))
    else:
        maria.on_hit(dealing, seat, hand.hits)


def stand(dealing: Dealing, seat: int) -> None:
    dealing.state.stop_waiting_for(seat)
    dealing.tell("blackjack.stand", who=Seat(seat))
