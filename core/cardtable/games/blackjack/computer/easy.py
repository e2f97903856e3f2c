"""A casual player, who looks at its own total and little else."""

from cardtable.games.betting import safe_bet
from cardtable.games.blackjack.cards import OVER
from cardtable.games.blackjack.computer.odds import USUAL_STAND
from cardtable.games.blackjack.computer.sizing import raise_by
from cardtable.games.blackjack.state import State
from cardtable.plugin import Move, Stream

_GOOD = 19
_UNITS_IN_PLAY = 80


def hit_or_stand(own: State, seat: int) -> Move:
    return Move("hit" if own.hands[seat].total < USUAL_STAND else "stand")


def bet(own: State, seat: int, chance: Stream) -> Move:
    """Bets small with a good hand, calls a fair price with a fair one, and gives up when it is over 21."""
    betting, strength = own.betting, own.hands[seat].strength
    # Naturals bring money in, so players who always bet the same few dollars might never finish a game.
    unit = max(own.house.ante(own.rounds_played), sum(betting.stacks) // _UNITS_IN_PLAY)
    cost = betting.call_cost(seat)
    if strength >= _GOOD and not betting.price and chance.below(2):
        return raise_by(betting, seat, unit * chance.roll(3))
    hopeful = strength != OVER and (own.phase == "first_bets" or strength >= USUAL_STAND)
    if cost and (strength >= _GOOD or (hopeful and cost <= unit * chance.roll(8))):
        return Move("call")
    return safe_bet(betting, seat)
