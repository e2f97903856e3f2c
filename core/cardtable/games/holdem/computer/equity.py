"""A hand's share of the pot against what its rivals are likely to hold, from imagined deals."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import deck
from cardtable.games.poker.evaluator import card_set
from cardtable.plugin import Sampler

#: How often a rival holds any cards at all, whatever their bets say.
_BLUFFS = 0.12
_TRIES, _BATCH, _CARDS_RANKED = 4, 10, 160


def equity(shares: Iterator[float], most: int, bars: Sequence[float]) -> float:
    """The mean of up to `most` shares. It stops early once it is clearly above or below each of `bars`."""
    total = 0.0
    for count, share in enumerate(islice(shares, most), 1):
        total += share
        # A share's standard deviation is at most a half, so this is two standard errors or more.
        if bars and count % _BATCH == 0 and min(abs(total / count - bar) for bar in bars) > count**-0.5:
            break
    return total / count


def imagined_shares(
    variant: Variant, hole: Sequence[int], board: Sequence[int], ranges: Sequence[float], sampler: Sampler
) -> Iterator[float]:
    """For deal after deal. Each of `ranges` is a rival, who holds one of that best share of hands."""
    known = card_set([*hole, *board])
    unseen = [card for card in deck(jokers=False) if not known >> card & 1]
    holdings = [
        sampler.sample(unseen, variant.hole_cards) for _ in range(_CARDS_RANKED // variant.hole_cards)
    ]
    worth = variant.scores(holdings, board) if board else [_starting_worth(cards) for cards in holdings]
    ranked = [
        (card_set(holdings[n]), holdings[n]) for n in sorted(range(len(worth)), key=lambda n: -worth[n])
    ]
    draw = sampler.random
    while True:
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
        yield (scores[0] == max(scores)) / scores.count(scores[0])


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
