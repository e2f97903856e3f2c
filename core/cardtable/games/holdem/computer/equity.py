"""A hand's share of the pot against what its rivals are likely to hold, from imagined deals."""

from collections.abc import Sequence
from itertools import combinations

from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import deck
from cardtable.games.poker.evaluator import card_set
from cardtable.plugin import Sampler

#: How often a rival holds any cards at all, whatever their bets say.
_BLUFFS = 0.12
_TRIES = 4


def equity(
    variant: Variant,
    hole: Sequence[int],
    board: Sequence[int],
    ranges: Sequence[float],
    effort: int,
    sampler: Sampler,
) -> float:
    """Each of `ranges` is a rival, who holds one of that best share of hands. It scores `effort` hands."""
    known = card_set([*hole, *board])
    unseen = [card for card in deck(jokers=False) if not known >> card & 1]
    holdings = [sampler.sample(unseen, variant.hole_cards) for _ in range(effort // 5)]
    worth = variant.scores(holdings, board) if board else [_starting_worth(cards) for cards in holdings]
    ranked = [
        (card_set(holdings[n]), holdings[n]) for n in sorted(range(len(worth)), key=lambda n: -worth[n])
    ]
    draw, deals, won = sampler.random, effort // (len(ranges) + 1), 0.0
    for _ in range(deals):
        used, holes = known, [hole]
        for share in ranges:
            reach = len(ranked) * (1 if draw() < _BLUFFS else share)
            # Two rivals may be left sharing a card, which matters less than a bound on the work.
            for _ in range(_TRIES):
                bits, cards = ranked[int(draw() * reach)]
                if not bits & used:
                    break
            used |= bits
            holes.append(cards)
        full = list(board)
        while len(full) < 5:
            card = unseen[int(draw() * len(unseen))]
            if not used >> card & 1:
                used |= 1 << card
                full.append(card)
        scores = variant.scores(holes, full)
        if scores[0] == max(scores):
            won += 1 / scores.count(scores[0])
    return won / deals


def _starting_worth(cards: Sequence[int]) -> int:
    """Only good for putting starting hands in a rough order: high cards, pairs, suits and near ranks."""
    worth = 0
    for one, other in combinations(cards, 2):
        low, high = sorted((one % 13, other % 13))
        if low == high:
            worth += 22 + 2 * high
        else:
            worth += 2 * high + low + 3 * (one // 13 == other // 13) + (high - low < 3) - 2
    return worth
