"""Each hand's chance, once all the cards that matter are face up."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import deck
from cardtable.games.poker.evaluator import card_set
from cardtable.plugin import Sampler

_BOARDS_TRIED = 1000


def chances(variant: Variant, holes: Sequence[Sequence[int]], board: Sequence[int]) -> list[float]:
    """The share of the pot that each can expect. Before the flop it is an estimate, within 3 points."""
    seen = card_set([*board, *(card for hole in holes for card in hole)])
    unseen = [card for card in deck(jokers=False) if not seen >> card & 1]
    endings: Iterable[Sequence[int]] = combinations(unseen, 5 - len(board))
    if not board:
        # Seeded by what everyone sees, so it draws nothing from the deal and gives nothing away.
        sampler = Sampler(seen)
        endings = (sampler.sample(unseen, 5) for _ in range(_BOARDS_TRIED))
    shares = [0.0] * len(holes)
    for ending in endings:
        scores = variant.scores(holes, [*board, *ending])
        best = max(scores)
        for position, score in enumerate(scores):
            if score == best:
                shares[position] += 1 / scores.count(best)
    total = sum(shares)
    return [share / total for share in shares]
