"""A newcomer who joins during the first rounds (T10), and a player who steps away or is back (T9)."""

from cardtable.games.blackjack.cards import Hand
from cardtable.games.blackjack.house import SEATS
from cardtable.games.blackjack.state import Dealing, State, without
from cardtable.plugin import Money, Refusal, Seat

#: Those who are out keep their seat numbers.
_MOST_EVER_SEATED = 2 * SEATS.most


def enter(dealing: Dealing, seat: int, *, computer: bool) -> None:
    """They come last in the order. Everyone who is already out moves down a place."""
    state = dealing.state
    if not state.entry_open:
        raise Refusal("late.closed")
    if seat != len(state.places):
        raise Refusal("join.already")
    if len(state.players) >= SEATS.most or seat >= _MOST_EVER_SEATED:
        raise Refusal("late.full", count=SEATS.most)
    state.betting.add_seat(state.house.late_stack)
    state.places = (*(place and place._replace(place=place.place + 1) for place in state.places), None)
    state.hands += (Hand(),)
    state.eaten += (0,)
    state.order += (seat,)
    state.newcomers += (seat,)
    state.computers += (seat,) * computer
    dealing.tell("blackjack.newcomer", who=Seat(seat), stack=Money(state.house.late_stack))


def set_away(state: State, seat: int, *, away: bool) -> None:
    """They still ante, and are only left out of banter."""
    state.away = without(state.away, seat) + (seat,) * away
