"""A hand's chances at a showdown, from a fixed number of imagined deals."""

from cardtable.games.poker.cards import deck
from cardtable.games.poker.evaluator import card_set, score
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Sampler

_BOARDS = 40
_RIVALS_A_BOARD = 5


class Odds:
    """For each imagined board, the part of the imagined rival hands that this hand beats."""

    def __init__(self, own: Tournament, seat: int, sampler: Sampler) -> None:
        hand = own.hand
        hole, turned = card_set(hand.hole[seat]), card_set(hand.turned)
        unseen = [1 << card for card in deck(own.structure.jokers) if not (hole | turned) >> card & 1]
        to_come = 5 - len(hand.turned)
        self._beaten = []
        much_at_stake = 3 * hand.betting.call_cost(seat) > own.stacks[seat]
        for _ in range(_BOARDS * (4 if much_at_stake else 1)):
            drawn = sampler.sample(unseen, 2 * _RIVALS_A_BOARD + to_come)
            board = turned + sum(drawn[2 * _RIVALS_A_BOARD :])
            mine = score(board | hole)
            rivals = [score(board | drawn[2 * n] | drawn[2 * n + 1]) for n in range(_RIVALS_A_BOARD)]
            self._beaten.append(
                sum((mine > rival) + (mine >= rival) for rival in rivals) / (2 * _RIVALS_A_BOARD)
            )

    def against(self, hands: float) -> float:
        """The chance of beating the best of so many random hands."""
        return float(sum(beaten**hands for beaten in self._beaten) / len(self._beaten))
