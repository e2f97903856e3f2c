import random
from itertools import combinations, pairwise

import pytest
from phevaluator import evaluate_cards

from cardtable.games.poker.cards import JOKERS, read_cards
from cardtable.games.poker.evaluator import card_set, category, is_natural, score

# phevaluator ranks hands from 1, a royal flush, to 7462. These are the worst ranks of each category.
CATEGORY_ENDS = (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)


def rate(codes):
    return score(card_set(read_cards(codes.split())))


def oracle_rank(cards):
    return evaluate_cards(*(card % 13 * 4 + card // 13 for card in cards))


def oracle(cards):
    """Sorts as K15 says, from every substitute for the jokers."""
    plain = [card for card in cards if card not in JOKERS]
    others = [card for card in range(52) if card not in plain]
    best = min(oracle_rank([*plain, *extra]) for extra in combinations(others, len(cards) - len(plain)))
    return max(
        (sum(rank <= end for end in CATEGORY_ENDS), natural, -rank)
        for rank, natural in ((oracle_rank(plain), True), (best, False))
    )


def deals(count, jokers):
    """Half come from a few ranks or suits, so that rare hands are common."""
    sampler = random.Random(jokers)
    for number in range(count):
        deck = range(52)
        if number % 2:
            suits, start = sampler.randint(2, 4), sampler.randrange(13)
            deck = [
                13 * suit + (start + step) % 13
                for suit in range(suits)
                for step in range(sampler.randint(4, 9))
            ]
        yield [*sampler.sample(deck, 7 - jokers), *JOKERS[:jokers]]


def test_scores_sort_as_phevaluator_does_with_every_substitute_for_a_joker():
    hands = [*deals(20_000, 0), *deals(2000, 1), *deals(250, 2)]
    rated = sorted((oracle(cards), score(card_set(cards)), cards) for cards in hands)
    assert len({(category(mine), is_natural(mine)) for _, mine, _ in rated}) == 18
    for (worse, low, low_cards), (better, high, high_cards) in pairwise(rated):
        assert (low < high) == (worse < better) and low <= high, (low_cards, high_cards)


def test_k11_hands_rank_in_the_usual_order():
    hands = {
        "high_card": "As Qd 9h 7c 5s 3d 2h",
        "pair": "2s 2d 9h 7c 5s 3d Jh",
        "two_pair": "2s 2d 3h 3c 5s 9d Jh",
        "trips": "2s 2d 2h 3c 5s 9d Jh",
        "straight": "2s 3d 4h 5c 6s 9d Jh",
        "flush": "2s 3s 4s 5s 7s 9d Jh",
        "full_house": "2s 2d 2h 3c 3s 9d Jh",
        "quads": "2s 2d 2h 2c 3s 9d Jh",
        "straight_flush": "9s Ts Js Qs Ks 9d Jh",
        "royal_flush": "Ts Js Qs Ks As 9d Jh",
    }
    assert [category(found) for found in sorted(map(rate, hands.values()))] == list(hands)


def test_k11_kickers_count_only_among_the_best_five():
    assert rate("As Ad Kh 9c 7s 3d 2h") > rate("As Ad Qh Jc 9s 3d 2h")
    assert rate("As Ad Kh 9c 7s 3d 2h") == rate("Ah Ac Kd 9s 7d 6d 4h")


def test_k11_an_ace_is_high_or_low_but_a_straight_does_not_wrap():
    assert rate("As 2d 3h 4c 5s 9d Jh") < rate("2d 3h 4c 5s 6s 9d Jh") < rate("Ts Jd Qh Kc As 2d 3h")
    assert category(rate("As 2d 3h 4c 5s 9d Jh")) == "straight"
    assert category(rate("Qs Kd Ah 2c 3s 7d 8h")) == "high_card"


def test_k14_a_joker_never_stands_for_a_card_among_the_seven():
    assert rate("As 9s 7s 4s Jk 2d Jh") == rate("Ks 9s 7s 4s Jk 2d Jh")


def test_k14_two_jokers_stand_for_different_cards():
    assert rate("9s 7s 2s Jk Jk 4d Qh") == rate("As 9s 7s 2s Jk 4d Qh")


@pytest.mark.parametrize("cards", ["As Ad Ah Ac Jk 2d 7h", "As Ad Ah Jk Jk 2d 7h"])
def test_k14_there_is_no_five_of_a_kind(cards):
    assert category(rate(cards)) == "quads"


def test_k15_a_natural_pair_of_twos_beats_wild_aces_and_wild_trips_beat_both():
    assert rate("As Jk 9h 7c 4s 2d Qh") < rate("2s 2d 9h 7c 4s Kd Qh") < rate("2s 2d Jk 7c 4s Kd 9h")


def test_k15_a_royal_flush_is_a_category_of_its_own():
    assert rate("Ts Js Qs Ks Jk 2d 7h") > rate("9s Ts Js Qs Ks 2d 7h")


def test_k15_a_player_leaves_the_joker_out_when_that_is_better():
    assert rate("5s 6d 7h 8c 9s Jk 2d") == rate("5s 6d 7h 8c 9s Kd 2d")
