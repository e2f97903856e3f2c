"""Who shows what at the end of a hand (K11)."""

from cardtable.games.poker.evaluator import card_set, score
from cardtable.games.pokermon.poker.hand import Hand


def shown_scores(hand: Hand) -> dict[int, int]:
    """The score of everyone who must show, which is nobody if only one player is left (C6)."""
    if len(hand.betting.in_hand) < 2:
        return {}
    board = card_set(hand.board)
    return {seat: score(board | card_set(hand.hole[seat])) for seat in hand.betting.in_hand}
