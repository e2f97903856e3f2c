"""T4, T6 and T7: a player who leaves, and a game that ends before there is a last player."""

from cardtable.games.betting import fold_out_of_turn, places_at_the_end
from cardtable.games.blackjack import maria, showing, telling
from cardtable.games.blackjack.elimination import send_off
from cardtable.games.blackjack.state import Dealing, Place
from cardtable.plugin import Event, Seat, phrase


def leave(dealing: Dealing, seat: int) -> None:
    """The player folds at once. One who is all in stays to the end of the hand instead."""
    state = dealing.state
    if seat in state.gone:
        return
    state.gone += (seat,)
    in_hand = state.in_round and seat in state.betting.in_hand
    if in_hand and seat in state.betting.all_in:
        dealing.tell("blackjack.left_all_in", who=Seat(seat))
        return
    state.stop_waiting_for(seat)
    if state.is_in(seat):
        send_off(state, seat)
        maria.remark(dealing, "left", who=Seat(seat))
    if in_hand:
        dealing.events += fold_out_of_turn(state.betting, seat)


def rank_by_stack(dealing: Dealing, *, early: bool) -> None:
    """Returns the stakes of the hand in progress. Equal stacks share a place."""
    state, betting = dealing.state, dealing.state.betting
    if state.in_round:
        dealing.tell("blackjack.end.stakes_returned")
        for seat in state.players:
            betting.stacks[seat] += betting.stakes[seat]
        betting.clear_pots()
        betting.in_hand = []
    showing.pay_bonus_due(dealing)
    for seat in state.gone:
        if state.is_in(seat):
            send_off(state, seat)
    players = state.players
    for seat, place in places_at_the_end({seat: betting.stacks[seat] for seat in players}).items():
        state.put(seat, Place(place, "won" if place == 1 and not early else "ranked"))
    state.phase, state.waiting, state.meals, state.unshown = "over", (), (), None
    view = state.seen_by(None)
    words = phrase("blackjack.end.stacks", stacks=telling.stacks(view, players))
    dealing.events.append(Event(None, words, scene=telling.table_scene(view), keep=True))
    maria.remark(dealing, "ended_early" if early else "only_computers")
