"""What the betting says about the other players' cards."""

from cardtable.games.holdem.state import State
from cardtable.games.poker.habits import Habits

_NARROWEST = 0.08
_MOST_RIVALS = 5


def rival_ranges(own: State, habits: dict[int, Habits]) -> list[float]:
    """For each rival who is likely to see the hand through, the best share of hands that they may hold."""
    betting = own.betting
    ranges, silent = [], 0
    for rival, known in habits.items():
        made = [action for action in betting.actions if action.seat == rival]
        if not made and rival not in betting.all_in:
            silent += 1
            continue
        share = 1.0
        for action in made:
            # A bet in an earlier cycle says less about what a hand has become.
            weight = 1 if action.cycle == betting.cycle else 0.4
            if action.name == "raise":
                share *= known.raising**weight
            elif action.name == "call":
                share *= (1 - known.folding) ** (weight / 2)
        ranges.append(max(_NARROWEST, share))
    # Most of those who have not spoken will fold, and the one who does not has the best of their hands.
    if silent > 1 or not ranges:
        ranges.append(min(1, 1.5 / silent))
    return sorted(ranges)[:_MOST_RIVALS]
