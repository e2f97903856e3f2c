import hashlib
import hmac
from collections import Counter
from itertools import permutations

from cardtable.plugin import Chance, Stream
from cardtable.plugin.chance import commitment, seed_from

SEED = seed_from("a secret", ["clover"])


def chi_squared(counts, kinds):
    expected = sum(counts.values()) / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def test_the_derivation_is_the_one_that_the_docs_give():
    seed = hmac.digest(b"a secret", b"hmac-sha256-counter/1\nclover", "sha256")
    draws = [int.from_bytes(hmac.digest(seed, f"deals:{n}".encode(), "sha256")[:8]) for n in range(20)]
    deals = Chance(SEED).deals
    assert [deals.roll(13) for _ in range(20)] == [draw % 13 + 1 for draw in draws]
    assert commitment("a secret") == hashlib.sha256(b"a secret").hexdigest()


# Each bound is the 99.9th percentile of chi-squared for that many degrees of freedom.


def test_d13_rolls_are_uniform():
    stream = Stream(SEED, "deals")
    assert chi_squared(Counter(stream.roll(13) for _ in range(39_000)), range(1, 14)) < 32.9


def test_every_order_of_a_small_deck_is_as_likely():
    stream = Stream(SEED, "deals")
    orders = Counter(tuple(stream.deal(range(4), 4)) for _ in range(12_000))
    assert chi_squared(orders, list(permutations(range(4)))) < 49.7


def test_every_card_is_as_likely_in_every_place_of_a_deal():
    stream = Stream(SEED, "deals")
    deals = [stream.deal(range(52), 9) for _ in range(5_200)]
    assert all(len(set(deal)) == 9 for deal in deals)
    assert max(chi_squared(Counter(deal[place] for deal in deals), range(52)) for place in range(9)) < 87.97


def test_a_battle_does_not_move_the_deal_and_a_luck_word_does():
    fought = Chance(SEED)
    fought.battles.roll(16)
    assert fought.deals.deal(range(52), 9) == Chance(SEED).deals.deal(range(52), 9)
    assert Chance(seed_from("a secret", [])).deals.deal(range(52), 9) != Chance(SEED).deals.deal(range(52), 9)
