"""Going out of a game: places in a tournament (K13, T4, T7), and cashing out (H12)."""

from collections.abc import Mapping

from cardtable.games.betting import places_at_the_end
from cardtable.games.holdem.state import Ending, State
from cardtable.games.poker.results import ordinal
from cardtable.plugin import Money, Phrase, Seat, phrase


def mark_exits(state: State, stacks: Mapping[int, int]) -> None:
    """Ranks these seats above all who have gone out so far, and among themselves by `stacks`."""
    batch = 1 + max((player.exit[0] for player in state.players if player.exit), default=0)
    for seat, stack in stacks.items():
        state.change(seat, exit=(batch, stack))


def put_out(state: State, seat: int) -> Phrase:
    """A player with no chips will not rebuy."""
    state.change(seat, ending="left" if state.players[seat].leaving else "broke")
    return phrase("out.broke", who=Seat(seat), place=place_of(state, seat))


def see_off(state: State, seat: int) -> Phrase:
    """A leaver's stack goes with them, or in a tournament leaves play. They take the lowest open place."""
    player, chips = state.players[seat], state.chips(seat)
    state.hand.withdraw(seat)
    state.change(
        seat,
        ending="left",
        leaving=False,
        away=False,
        incoming=0,
        taken=player.taken + chips,
        left_with=chips,
    )
    if state.structure.cash:
        return phrase("cash.out", who=Seat(seat), stack=Money(chips))
    if player.exit:
        return phrase("out.broke", who=Seat(seat), place=place_of(state, seat))
    mark_exits(state, {seat: 0})
    return phrase("out.left", who=Seat(seat), place=place_of(state, seat), stack=Money(chips))


def rank_by_stack(state: State, first: Ending) -> None:
    """Ends a tournament. `first` is how the leader is said to have finished."""
    for seat in state.seated:
        if state.players[seat].exit:
            put_out(state, seat)
    for seat, place in places_at_the_end({seat: state.chips(seat) for seat in state.seated}).items():
        state.change(seat, ending=first if place == 1 else "ranked", place=place)
    state.phase = "over"


def place_of(state: State, seat: int) -> Phrase:
    standing = state.standing(seat)
    assert standing is not None
    return ordinal(standing.place)
