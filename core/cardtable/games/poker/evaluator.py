"""The best five of up to seven cards (K11), with jokers (K14, K15).

A set of cards is an integer with a bit for each card, and a set of ranks one with a bit for each rank.
A score compares as hands do. From its top it holds the category, a bit for being natural, the ranks
that name the hand, and the ranks that break a tie.
"""

from collections.abc import Iterable
from functools import cache

from cardtable.games.poker.cards import ACE

CATEGORIES = (
    "high_card", "pair", "two_pair", "trips", "straight", "flush", "full_house", "quads", "straight_flush",
    "royal_flush",
)  # fmt: skip

_ALL_RANKS = (1 << 13) - 1
_NATURAL = 1 << 26
_HIGH_CARD, _PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE, _QUADS, _STRAIGHT_FLUSH, _ROYAL = (
    position << 27 for position in range(len(CATEGORIES))
)
# Each straight's top rank and its five ranks, best first. The last is A-2-3-4-5.
_RUNS = [(1 << top, 0b11111 << (top - 4)) for top in range(ACE, 3, -1)] + [(1 << 3, 1 << ACE | 0b1111)]


def card_set(cards: Iterable[int]) -> int:
    held = 0
    for card in cards:
        held |= 1 << card
    return held


def score(held: int) -> int:
    """The score of a `card_set` of five to seven cards."""
    suits = a, b, c, d = (
        held & _ALL_RANKS,
        held >> 13 & _ALL_RANKS,
        held >> 26 & _ALL_RANKS,
        held >> 39 & _ALL_RANKS,
    )
    # The ranks that are held at least once, twice and three times, and four times.
    ones = a | b | c | d
    twos = a & b | c & d | (a | b) & (c | d)
    threes = a & b & (c | d) | c & d & (a | b)
    natural = _natural(suits, ones, twos, threes, a & b & c & d) | _NATURAL
    if held >> 52:
        return max(natural, _wild(suits, ones, twos, threes, (held >> 52).bit_count()))
    return natural


def category(hand_score: int) -> str:
    return CATEGORIES[hand_score >> 27]


def is_natural(hand_score: int) -> bool:
    return bool(hand_score & _NATURAL)


def leading_ranks(hand_score: int) -> list[int]:
    """The ranks that name the hand, best first: a pair's rank, say, or the top of a straight."""
    return _ranks(hand_score >> 13)


def kickers(hand_score: int) -> list[int]:
    """The ranks that break a tie, best first. A full house has its pair here."""
    return _ranks(hand_score)


def _ranks(ranks: int) -> list[int]:
    return [rank for rank in range(ACE, -1, -1) if ranks >> rank & 1]


def _natural(suits: tuple[int, ...], ones: int, twos: int, threes: int, fours: int) -> int:
    # Seven cards that make a flush cannot also make a full house or four of a kind.
    for suit in suits:
        if suit.bit_count() >= 5:
            return _straight_flush(suit, 0) or _FLUSH | _five(suit)
    if fours:
        return _QUADS | _kind(fours, ones, 1)
    if threes and twos.bit_count() > 1:
        return _FULL_HOUSE | _kind(_top(threes, 1), twos, 1)
    if top := _straight(ones, 0):
        return _STRAIGHT | top << 13
    if threes:
        return _TRIPS | _kind(threes, ones, 2)
    if twos.bit_count() > 1:
        return _TWO_PAIR | _kind(_top(twos, 2), ones, 1)
    return _PAIR | _kind(twos, ones, 3) if twos else _HIGH_CARD | _five(ones)


def _wild(suits: tuple[int, ...], ones: int, twos: int, threes: int, jokers: int) -> int:
    """The best hand with the jokers in it. It only counts if its category is above the natural hand's."""
    if best := max(_straight_flush(suit, jokers) for suit in suits):
        return best
    if quads := _top(threes if jokers == 1 else twos, 1):
        spare_joker = jokers == 2 and quads & threes
        return _QUADS | _kind(quads, _ALL_RANKS if spare_joker else ones, 1)
    if twos.bit_count() > 1:
        return _FULL_HOUSE | _kind(_top(twos, 1), twos, 1)
    for suit in suits:
        if suit.bit_count() + jokers >= 5:
            return _FLUSH | _five(suit | _top(_ALL_RANKS ^ suit, jokers))
    if top := _straight(ones, jokers):
        return _STRAIGHT | top << 13
    if twos or jokers == 2:
        return _TRIPS | _kind(_top(twos or ones, 1), ones, 2)
    return _PAIR | _kind(_top(ones, 1), ones, 3)


def _kind(leading: int, others: int, count: int) -> int:
    return leading << 13 | _top(others & ~leading, count)


def _five(ranks: int) -> int:
    return _kind(_top(ranks, 1), ranks, 4)


def _top(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _straight_flush(suit: int, jokers: int) -> int:
    top = _straight(suit, jokers)
    return top and (_ROYAL if top >> ACE else _STRAIGHT_FLUSH) | top << 13


@cache
def _straight(ranks: int, jokers: int) -> int:
    """The top rank of the best straight that `jokers` can complete, or 0."""
    return next((top for top, run in _RUNS if (run & ~ranks).bit_count() <= jokers), 0)
