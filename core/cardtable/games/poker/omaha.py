"""The best Omaha hand: exactly two of a player's cards with exactly three from the board."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from cardtable.games.poker.evaluator import card_set, score

# The sum of these over five cards tells their ranks, which decide any hand but a flush.
_RANK_KEYS = [5 ** (card % 13) for card in range(52)]


def omaha_scores(holes: Sequence[Sequence[int]], board: Sequence[int]) -> list[int]:
    """The score of each player's cards with a board of three to five."""
    triples = {a + b + c for a, b, c in combinations([_RANK_KEYS[card] for card in board], 3)}
    suit = sorted([card // 13 for card in board])[len(board) // 2]
    suited_triples = [card_set(three) for three in combinations([c for c in board if c // 13 == suit], 3)]
    scores = []
    for hole in holes:
        pairs = [a + b for a, b in combinations([_RANK_KEYS[card] for card in hole], 2)]
        best = max(map(_unsuited_score, [pair + triple for pair in pairs for triple in triples]))
        for two in combinations([card for card in hole if card // 13 == suit], 2) if suited_triples else ():
            best = max(best, *[score(card_set(two) | three) for three in suited_triples])
        scores.append(best)
    return scores


@cache
def _unsuited_score(key: int) -> int:
    ranks = [rank for rank in range(13) for _ in range(key // 5**rank % 5)]
    return score(card_set(13 * (position % 4) + rank for position, rank in enumerate(ranks)))
