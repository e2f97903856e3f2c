from collections import Counter

import pytest

from cardtable.games.pokermon.battle import fresh
from cardtable.plugin import Refusal, Seats, Standing
from cardtable.simulation.seating import read_options, with_defaults
from tests.support.pokermon import ANN, BOB, CAT, GAME, Table, begin, words


def test_k1_five_seats_start_by_themselves_and_two_may_start_early():
    assert GAME.seats(read_options(GAME, [])) == Seats(2, 5, start_when_full=True)
    assert GAME.seats(read_options(GAME, ["seats=9"])).most == 9


def test_k3_everyone_starts_with_5000_and_the_blinds_double_every_five_hands():
    table = Table(5000, 5000, 5000)
    assert begin(5)[0].state.hand.opening_stacks == (5000,) * 5
    blinds = []
    for _ in range(11):
        blinds.append(sorted(table.state.hand.betting.bets)[1:])
        table.fold_round()
    assert blinds == [[25, 50]] * 5 + [[50, 100]] * 5 + [[100, 200]]


def test_k3_quick_is_live_and_doubles_every_two_hands():
    assert GAME.pace == "slow"
    assert GAME.quick == {"pace": "live", "double_every": 2, "late": 5}
    table = Table(5000, 5000, 5000, double_every=2).fold_round().fold_round()
    assert table.said[-1] == "Hand 3: the blinds double. Bob deals. Blinds: Cat $50, Ann $100."


@pytest.mark.parametrize(
    ("typed", "blinds"), [("10/20", "10/20"), ("$1k/$1,500", "1000/1500"), ("100", "100/200"), ("5/5", "5/5")]
)
def test_k3_blinds_are_both_sums_or_the_small_one(typed, blinds):
    assert read_options(GAME, [f"blinds={typed}"])["blinds"] == blinds


@pytest.mark.parametrize(
    ("option", "answer"),
    [
        ("seats=1", "seats must be a whole number from 2 to 9, not 1."),
        ("seats=10", "seats must be a whole number from 2 to 9, not 10."),
        ("stack=0", "stack must be a whole number from 10 to 1,000,000, not 0."),
        ("double_every=0", "double_every must be a whole number from 1 to 100, not 0."),
        ("stack=40", "A big blind of $50 is more than a stack of $40."),
        *(
            (f"blinds={bad}", "blinds must be the small and the big blind, from 1 to 1,000,000")
            for bad in ["50/25", "0/0", "1/2/3", "-5", "2.50/5", "25/", "many", "600k"]
        ),
    ],
)
def test_an_option_out_of_bounds_is_refused_with_the_range(option, answer):
    with pytest.raises(Refusal) as refused:
        read_options(GAME, [option])
    assert words(refused.value.phrase).startswith(answer)


def test_k4_the_last_player_left_wins():
    table = Table(500, 300).play("allin", "call")
    assert GAME.standings(table.state) == [Standing(1, "won"), Standing(2, "broke")]
    assert (table.turn, table.money) == (None, [800, 0])
    assert "🏆 Ann and Snorlax win the tournament!" in table.said


def test_k5_the_first_dealer_is_drawn_at_random():
    dealers = Counter(begin(3, seed=bytes([n]))[0].state.hand.dealer for n in range(150))
    assert dealers.keys() == {ANN, BOB, CAT} and min(dealers.values()) > 35


@pytest.mark.parametrize("count", [2, 3, 5, 9])
def test_k5_the_blinds_sit_before_the_dealer_who_opens(count):
    for seed in range(5):
        state = begin(count, seed=bytes([seed]))[0].state
        dealer, bets = state.hand.dealer, state.hand.betting.bets
        assert (state.turn, bets[dealer - 1], bets[dealer - 2], sum(bets)) == (dealer, 50, 25, 75)


def test_a_player_may_change_pokemon_until_their_first_move_or_battle():
    table = Table(5000, 5000, 5000)
    number = GAME.prompt(table.state).number
    table.keep(GAME.change_entry(table.state, CAT, {"species": "pikachu"}))
    assert table.state.players[CAT].pokemon == fresh("pikachu")
    assert GAME.prompt(table.state).number == number
    table.play("call", "challenge 2")
    for seat in (ANN, BOB, CAT):
        with pytest.raises(Refusal, match="too_late_to_change"):
            GAME.change_entry(table.state, seat, {"species": "eevee"})


def test_a_move_set_in_advance_counts_as_a_first_move_only_once_it_is_made():
    table = Table(5000, 5000, 5000).say(ANN, "next call 25")
    GAME.change_entry(table.state, ANN, {"species": "eevee"})
    with pytest.raises(Refusal, match="too_late_to_change"):
        GAME.change_entry(table.play("call").state, ANN, {"species": "eevee"})


@pytest.mark.parametrize(
    ("chosen", "length"),
    [
        ({}, "about 30 hands at a slow pace, over days or weeks"),
        (GAME.quick, "about 16 hands, 20 minutes"),
        ({**GAME.quick, "seats": 2, "stack": 50}, "about 4 hands, 5 minutes"),
        ({"pace": "live", "double_every": 100}, "about 190 hands, 4 hours"),
    ],
)
def test_the_usual_length_follows_the_options(chosen, length):
    assert words(GAME.usual_length(with_defaults(GAME, chosen))) == length
