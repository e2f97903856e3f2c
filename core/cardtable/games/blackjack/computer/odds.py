"""Chances, worked out exactly from the public cards. There are only 55 pairs of private cards to weigh."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import prod
from typing import TypeAlias

from cardtable.games.blackjack.cards import ACE, BEST, NATURAL, OVER, SIDES, Hand, best_total, low_total

#: The chance of each strength, from `OVER` to `NATURAL`.
Spread: TypeAlias = tuple[float, ...]

#: Others are taken to hit below this total and stand on it, but to do the opposite now and then.
USUAL_STAND = 17
_WHIM = 0.12

_STRENGTHS = range(NATURAL + 1)
_DRAWS = {card: (4 if card == 10 else 1) / SIDES for card in range(ACE, 11)}
_HOLES = {
    (one, other): _DRAWS[one] * _DRAWS[other] * (1 if one == other else 2)
    for one, other in combinations_with_replacement(_DRAWS, 2)
}


@lru_cache(maxsize=1024)
def likely_strength(hits: tuple[int, ...], *, has_stood: bool) -> Spread:
    """How a player with these public cards will finish. Each hit, and a stand, says what they may hold."""
    weights = [0.0] * len(_STRENGTHS)
    for hole, weight in _HOLES.items():
        for taken in range(len(hits)):
            weight *= _hit_chance(Hand(hole, hits[:taken]).total)
        hand = Hand(hole, hits)
        if has_stood:
            weights[hand.strength] += weight * (1 - _hit_chance(hand.total))
        elif hand.strength == NATURAL:
            weights[NATURAL] += weight
        else:
            for strength, chance in enumerate(_played_out(*_count(hand))):
                weights[strength] += weight * chance
    return _normalized(weights)


def backed_by_money(spread: Spread, doubt: float) -> Spread:
    """The same player, once they have bet. A poor hand keeps only `doubt` of its weight."""
    return _normalized(
        [
            chance * doubt ** min(1.0, max(0.0, (BEST - 1 - strength) / 3))
            for strength, chance in enumerate(spread)
        ]
    )


def shares(rivals: Sequence[Spread]) -> list[float]:
    """For each strength, the share of the pot that it can expect against `rivals`."""
    found = [prod(rival[OVER] for rival in rivals) / (len(rivals) + 1)]
    below = [rival[OVER] for rival in rivals]
    for strength in _STRENGTHS[1:]:
        found.append(prod(low + rival[strength] / 2 for low, rival in zip(below, rivals, strict=True)))
        below = [low + rival[strength] for low, rival in zip(below, rivals, strict=True)]
    return found


def share_after_hitting(hand: Hand, share_of: Sequence[float]) -> float:
    """What a hand can expect from one more card, and the best play after it."""

    @cache
    def hitting(low: int, ace: bool) -> float:
        return sum(chance * best(low + card, ace or card == ACE) for card, chance in _DRAWS.items())

    @cache
    def best(low: int, ace: bool) -> float:
        return share_of[OVER] if low > BEST else max(share_of[best_total(low, ace)], hitting(low, ace))

    return hitting(*_count(hand))


@cache
def _played_out(low: int, ace: bool) -> Spread:
    total = best_total(low, ace)
    if total >= USUAL_STAND:
        return tuple(float(strength == (total if total <= BEST else OVER)) for strength in _STRENGTHS)
    after = [(chance, _played_out(low + card, ace or card == ACE)) for card, chance in _DRAWS.items()]
    return tuple(sum(chance * spread[strength] for chance, spread in after) for strength in _STRENGTHS)


def _count(hand: Hand) -> tuple[int, bool]:
    cards = hand.hole + hand.hits
    return low_total(cards), ACE in cards


def _hit_chance(total: int) -> float:
    return 1 - _WHIM if total < USUAL_STAND else _WHIM


def _normalized(weights: Sequence[float]) -> Spread:
    whole = sum(weights)
    return tuple([weight / whole for weight in weights])
