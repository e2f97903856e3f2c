"""A player who leaves (T4, H12), and a game that is stopped (T7, H13)."""

from cardtable.games.betting import fold_out_of_turn
from cardtable.games.holdem.places import rank_by_stack, see_off
from cardtable.games.holdem.state import Progress, State
from cardtable.games.holdem.words import ledger, table
from cardtable.plugin import Event, Seat, Tally


def leave(progress: Progress, seat: int) -> None:
    """The player folds at once. One who is all in stays to the end of the hand instead."""
    state = progress.state
    if state.is_playing(seat) and seat in state.betting.all_in:
        state.change(seat, leaving=True)
        progress.tell("out.leaving", who=Seat(seat))
        return
    progress.events.append(Event(None, see_off(state, seat)))
    if state.is_playing(seat):
        progress.events += fold_out_of_turn(state.betting, seat)


def finish(progress: Progress, *, early: bool) -> None:
    state, cash = progress.state, progress.state.structure.cash
    if state.phase == "betting":
        _return_stakes(state)
        progress.tell("cash.stakes_returned" if cash else "stakes_returned")
    for seat in state.seated:
        if state.players[seat].leaving:
            see_off(state, seat)
    if cash:
        for seat in state.seated:
            state.change(seat, ending="ranked")
        state.phase = "over"
        progress.tallies += [Tally(seat, "net", state.net(seat)) for seat in range(len(state.players))]
        progress.events.append(Event(None, ledger.ledger(state), keep=True))
    else:
        words = table.stacks(state)
        rank_by_stack(state, "ranked" if early else "won")
        progress.events.append(
            Event(None, words, scene=table.table_scene(progress.variant, state), keep=True)
        )


def _return_stakes(state: State) -> None:
    """What is due to someone who has left goes after them, so that the nets still add up."""
    betting = state.betting
    for seat in state.hand.players:
        stake = betting.stakes[seat] + (betting.dead if seat == state.hand.big_blind else 0)
        if state.players[seat].ending:
            state.change(seat, taken=state.players[seat].taken + stake)
        else:
            betting.stacks[seat] += stake
    betting.clear_pots()
