"""What the strong player makes of the others in the hand, from their bets now and their habits so far."""

from dataclasses import dataclass

from cardtable.games.poker.habits import Habits
from cardtable.games.pokermon.tournament import Tournament

# Before it has seen a player, it takes them to have played like this.
_ASSUMED = Habits(checks=1, calls=2, raises=1, folds=1)
_MOST_RESPECT = 4.0


@dataclass(frozen=True, slots=True)
class Rival:
    seat: int
    #: Their hand is taken to be as good as the best of this many random ones.
    hands: float
    #: How likely they are to fold to a bet.
    folds: float
    #: What they are expected to add to the pot at the present price.
    adds: float


def read_rivals(own: Tournament, seat: int) -> list[Rival]:
    betting = own.hand.betting
    position = betting.in_hand.index(seat)
    others = betting.in_hand[position + 1 :] + betting.in_hand[:position]
    raised = betting.price > (0 if own.hand.cycle else betting.least_bet)
    # Going round from this seat, the first player at the price is the one who set it.
    raiser = next((other for other in others if raised and betting.bets[other] == betting.price), None)
    return [_read(own, other, raised=other == raiser) for other in others]


def _read(own: Tournament, seat: int, *, raised: bool) -> Rival:
    betting = own.hand.betting
    habits = Habits(
        *(seen + assumed for seen, assumed in zip(own.players[seat].habits, _ASSUMED, strict=True))
    )
    folds = habits.folds / (habits.folds + habits.calls + habits.raises / 2)
    # Someone who often folds has a better hand the more they have chosen to put in.
    hands = 1 + 2 * folds * min(1, max(0, betting.stakes[seat] / betting.least_bet - 1) / 3)
    if raised:
        hands = max(hands, min(_MOST_RESPECT, 0.4 * sum(habits) / habits.raises))
    seen = own.players[seat].habits
    if seen.raises == sum(seen):
        # Nothing says that someone who has only ever raised looks at their cards.
        hands = 1 + (hands - 1) / max(1, seen.raises) ** 2
    if seat in betting.all_in:
        return Rival(seat, hands, 0, 0)
    return Rival(
        seat, hands, folds, 0 if seat in betting.free_checks else (1 - folds) * betting.call_cost(seat)
    )
