"""A player who reads the public cards, weighs its chances against the price, and bluffs."""

from collections.abc import Mapping

from cardtable.games.betting import Betting, safe_bet
from cardtable.games.blackjack.cards import OVER
from cardtable.games.blackjack.computer import odds
from cardtable.games.blackjack.computer.sizing import raise_by
from cardtable.games.blackjack.state import State
from cardtable.plugin import Move, Stream

#: The raises that it considers, in pots. Each is blurred, so that its size does not give the cards away.
_SIZES = (0.5, 1.0, 2.0, 5.0)
_BLUR = 0.25
#: A dollar lost counts for this much, since a better player gains by lasting.
_CAUTION = 1.2
#: For each strength, the raise, in pots, that a rival who holds it is expected to call half the time.
_NERVE = (0.1, *[0.4] * 16, 1.0, 1.5, 10.0, 50.0, 1000.0, 1000.0)
#: What is left of the weight of a rival's poor hands once they have paid to stay in, or bet at it.
_DOUBT_OF_A_CALL, _DOUBT_OF_A_BET = 0.6, 0.12
#: For each level of boldness, how little a rival's bets still say.
_WILDNESS = (0, 0, 0, 1, 1, 1)
#: How often it takes a bluff that looks worth it. Always would be easy to read.
_BLUFFS = 0.7
_BLUFFING_BELOW = 0.15


def hit_or_stand(own: State, seat: int) -> Move:
    if own.hands[seat].strength == OVER:
        # Another card would only tell the table.
        return Move("stand")
    standing, hitting = chances(own, seat)
    return Move("hit" if hitting > standing else "stand")


def chances(own: State, seat: int) -> tuple[float, float]:
    """The share of the pot that the hand can expect at a showdown as it is, and after a hit."""
    hand, share_of = own.hands[seat], odds.shares(list(_rivals(own, seat).values()))
    return share_of[hand.strength], odds.share_after_hitting(hand, share_of)


def bet(own: State, seat: int, chance: Stream) -> Move:
    """The move with the best expected gain, counted from folding."""
    betting, hand, sampler = own.betting, own.hands[seat], chance.sampler()
    rivals = _rivals(own, seat)
    standing, hitting = chances(own, seat)
    share = max(standing, hitting) if own.phase == "first_bets" else standing

    cost = betting.call_cost(seat)
    staying = share * _winnable(betting, seat) - (1 - share) * cost * _CAUTION
    gain, move = (
        (staying, Move("call")) if cost and staying > 0 else (max(staying, 0), safe_bet(betting, seat))
    )
    if (hand.strength == OVER or share < _BLUFFING_BELOW) and sampler.random() > _BLUFFS:
        return move
    blur = sampler.uniform(1 - _BLUR, 1 + _BLUR)
    for size in _SIZES:
        raised = raise_by(betting, seat, round(size * blur * (betting.pot + cost)))
        if raised.amount is not None:
            raising = _gain_of_raise(betting, seat, raised.amount, hand.strength, rivals)
            if raising > gain:
                gain, move = raising, raised
    return move


def _rivals(own: State, seat: int) -> dict[int, odds.Spread]:
    betting, ante = own.betting, own.house.ante(own.rounds_played)
    rivals = {}
    for rival in betting.in_hand:
        if rival != seat:
            has_stood = own.phase != "first_bets" and rival not in own.waiting
            rivals[rival] = odds.likely_strength(own.hands[rival].hits, has_stood=has_stood)
            if betting.stakes[rival] > ante:
                doubt = _DOUBT_OF_A_BET if betting.bets[rival] > betting.bets[seat] else _DOUBT_OF_A_CALL
                wild = _WILDNESS[own.boldness.get(rival, 0)]
                rivals[rival] = odds.backed_by_money(rivals[rival], doubt + (1 - doubt) * wild)
    return rivals


def _winnable(betting: Betting, seat: int) -> int:
    """The part of the pot that a call would give `seat` a claim on (P1)."""
    reach = betting.stakes[seat] + betting.call_cost(seat)
    return sum(min(stake, reach) for stake in betting.stakes)


def _gain_of_raise(
    betting: Betting, seat: int, total: int, strength: int, rivals: Mapping[int, odds.Spread]
) -> float:
    """Each rival folds, calls and loses, or calls and wins. Better hands call more."""
    survival, winnings, loss, beaten = 1.0, float(betting.pot), 0.0, 0.0
    for rival, spread in rivals.items():
        matched = min(total, betting.most(rival))
        to_pay = max(0, matched - betting.bets[rival])
        pots = to_pay / (betting.pot + betting.call_cost(seat))
        calls = [chance * nerve / (nerve + pots) for chance, nerve in zip(spread, _NERVE, strict=True)]
        worse = sum(calls[:strength]) + calls[strength] / 2
        better = sum(calls) - worse
        survival *= 1 - better
        if better < 1:
            winnings += to_pay * worse / (1 - better)
        loss += better * max(matched - betting.bets[seat], betting.call_cost(seat))
        beaten += better
    usual_loss = loss / beaten if beaten else 0.0
    return survival * winnings - (1 - survival) * usual_loss * _CAUTION
