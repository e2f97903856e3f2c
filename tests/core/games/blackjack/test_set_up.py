from collections import Counter

import pytest

from cardtable.games.blackjack.cards import Hand
from cardtable.plugin import Chance, Entrant, Refusal, Seats
from cardtable.simulation.seating import read_options, with_defaults
from cardtable.simulation.wording import explain
from tests.support.blackjack import GAME, Table, rolls


def test_b1_two_to_eight_players_have_50_each_and_ante_2():
    table = Table("2 3", "4 5")
    assert GAME.seats(table.options) == Seats(2, 8)
    assert (table.stacks, table.state.betting.pot) == ([48, 48], 4)


def test_b1_stack_and_ante_are_options():
    assert Table("2 3", "4 5", stack=100, ante=7).stacks == [93, 93]


@pytest.mark.parametrize(
    ("double_every", "antes"), [(0, [2] * 5), (1, [2, 4, 8, 16, 32]), (2, [2, 2, 4, 4, 8])]
)
def test_b1_the_ante_doubles_after_so_many_rounds(double_every, antes):
    table = Table("2 2", "2 2", double_every=double_every, banter="off")
    paid = [table.state.betting.stakes[0]] + [table.check_down().state.betting.stakes[0] for _ in range(4)]
    assert paid == antes


def test_b1_a_doubled_ante_is_announced():
    table = Table("2 2", "2 2", double_every=1, banter="off").check_down()
    assert table.told()[-1] == "Round 2. The ante doubles to $4."


def test_b1_quick_doubles_every_three_rounds_with_open_banter():
    options = read_options(GAME, ["quick"])
    assert (options["double_every"], options["banter"]) == (3, "open")


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("ante=0", "ante must be a whole number from 1 to 1,000,000, not 0."),
        ("ante=51", "An ante of $51 is more than the stack of $50. Lower ante or raise stack."),
        ("dealer=rude", "dealer must be stoic or teasing, not rude."),
    ],
)
def test_b1_an_option_out_of_bounds_is_refused(word, answer):
    with pytest.raises(Refusal) as refused:
        read_options(GAME, [word])
    assert explain(GAME, refused.value) == answer


def test_b2_the_highest_d20_goes_first_and_ties_roll_again_among_themselves():
    table = Table("2 3", "2 3", "2 3", "2 3", d20=[7, 19, 7, 3, 5, 5, 1, 20])
    assert table.dice.sides[:8] == [20] * 8
    assert table.told()[:4] == [
        "A d20 each, highest first: Ann 7, Bob 19, Cy 7, Dee 3.",
        "A tie rolls again: Ann 5, Cy 5.",
        "A tie rolls again: Ann 1, Cy 20.",
        "The order is Bob, Cy, Ann, Dee.",
    ]


def test_b2_that_order_holds_for_every_phase_of_every_round():
    table = Table("2 2", "2 2", "2 2", d20=[5, 9, 1])
    for typed in ("check", "stand", "check", "pass") * 2:
        for name in ("Bob", "Ann", "Cy"):
            assert table.asked == [name]
            table.play(f"{name} {typed}")


def test_b2_with_rotate_the_order_starts_one_seat_later_each_round():
    table = Table("2 2", "2 2", "2 2", rotate=True, banter="off")
    assert [table.check_down().asked for _ in range(3)] == [["Bob"], ["Cy"], ["Ann"]]


def test_b2_rotation_skips_a_seat_that_is_out():
    table = Table("2 2", "2 2", "2 2", rotate=True, banter="off").remove("Bob")
    assert [table.check_down().asked for _ in range(3)] == [["Cy"], ["Ann"], ["Cy"]]


def test_b3_every_card_is_a_roll_of_a_d13_so_there_is_no_deck_to_run_out():
    table = Table("A A", "A A", "A A")
    assert table.dice.sides[3:] == [13] * 6
    assert table.told("Cy") == ["Round 1, your cards: A A = 12"]


def test_b3_dealt_cards_are_uniform():
    options, counts = with_defaults(GAME, {}), Counter()
    for seed in range(500):
        state = GAME.begin(options, [Entrant()] * 8, Chance(b"%d" % seed)).state
        counts.update(card for hand in state.hands for card in hand.hole)
    expected = counts.total() / 13
    assert sorted(counts) == list(range(1, 14))
    # 32.9 is the 99.9th percentile of chi-squared with 12 degrees of freedom.
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 32.9


@pytest.mark.parametrize(
    ("cards", "total"),
    [("J Q", 20), ("K 10", 20), ("A 6", 17), ("A 6 K", 17), ("A A", 12), ("A A 9", 21), ("K Q A A", 22)],
)
def test_b3_faces_count_10_and_an_ace_whichever_serves(cards, total):
    first, second, *hits = rolls(cards)
    assert Hand((first, second), tuple(hits)).total == total


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ({}, "about 600 rounds, 8 hours"),
        ({"double_every": 3}, "about 16 rounds, 20 minutes"),
        ({"double_every": 3, "stack": 500}, "about 26 rounds, 30 minutes"),
        ({"double_every": 3, "pace": "slow"}, "about 16 rounds"),
        ({"double_every": 1, "ante": 50}, "about 2 rounds, 5 minutes"),
    ],
)
def test_the_usual_length_follows_the_options(options, length):
    assert Table("2 2", "2 2").words(GAME.usual_length(with_defaults(GAME, options))) == length


def test_a_quick_game_rotates_the_order():
    table = Table("K 9", "K 8", "K 7", **{**GAME.quick, "banter": "off"})
    assert table.check_down().asked == ["Bob"]
