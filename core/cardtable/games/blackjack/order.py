"""B2: the playing order."""

from collections.abc import Sequence

from cardtable.games.blackjack.state import Dealing, State
from cardtable.plugin import Seat, phrase


def roll_for_order(dealing: Dealing, seats: Sequence[int], key: str = "blackjack.order.rolls") -> list[int]:
    """Everyone rolls a d20 in public. The highest goes first, and ties roll again among themselves."""
    rolls = {seat: dealing.dice.roll(20) for seat in seats}
    dealing.tell(key, rolls=[phrase("blackjack.order.roll", who=Seat(s), roll=r) for s, r in rolls.items()])
    order = []
    for roll in sorted(set(rolls.values()), reverse=True):
        tied = [seat for seat in seats if rolls[seat] == roll]
        order += roll_for_order(dealing, tied, "blackjack.order.again") if len(tied) > 1 else tied
    return order


def rotate(state: State) -> None:
    """With `rotate=on` the order starts one seat later each round. A seat that is out does not count."""
    start = next(position for position, seat in enumerate(state.order) if position and state.is_in(seat))
    state.order = state.order[start:] + state.order[:start]
