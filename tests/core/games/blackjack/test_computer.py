from collections import Counter

import pytest

from cardtable.games.blackjack.cards import OVER
from cardtable.games.blackjack.computer import odds
from cardtable.plugin import Stream
from cardtable.simulation.seating import read_options
from cardtable.simulation.tournament import play_game
from tests.support.blackjack import GAME, Table


def choices(table, level="strong"):
    """What the player who is asked does, over 40 draws of its chance."""
    (seat,) = table.prompt.seats
    own = GAME.view(table.state, seat)
    return Counter(GAME.computer_move(own, seat, level, Stream(b"%d" % n, "test")).name for n in range(40))


@pytest.mark.parametrize(("hole", "move"), [("K 6", "hit"), ("K 7", "stand")])
def test_the_easy_player_hits_below_17(hole, move):
    assert choices(Table(hole, "2 2").everyone("check"), "easy") == {move: 40}


def test_the_easy_player_gives_up_when_it_is_bust():
    table = Table("2 2", "K Q").everyone("check").play("Ann stand, Bob hit 5, Bob stand, Ann bet 1")
    assert choices(table, "easy") == {"fold": 40}


@pytest.mark.parametrize(("before", "move"), [("Ann stand", "hit"), ("Ann hit K, Ann hit K", "stand")])
def test_the_strong_player_reads_public_cards(before, move):
    assert choices(Table("2 2", "K 4").everyone("check").play(before)) == {move: 40}


@pytest.mark.parametrize(("bet", "moves"), [(1, {"call", "raise"}), (38, {"fold"})])
def test_the_strong_player_weighs_its_chances_against_the_price(bet, moves):
    table = Table("2 2", "K 9").play("Ann bet 10, Bob call").everyone("stand").play(f"Ann bet {bet}")
    assert set(choices(table)) <= moves


def test_the_strong_player_bets_a_natural_and_never_hits_it():
    table = Table("A K", "2 2")
    assert choices(table) == {"raise": 40}
    assert choices(table.everyone("check")) == {"stand": 40}


def test_the_strong_player_sometimes_bluffs_when_bust():
    table = Table("K 4", "2 2").everyone("check").play("Ann hit 8, Ann stand, Bob hit 9, Bob stand")
    assert set(choices(table)) == {"raise", "check"}


def test_the_strong_player_does_not_bluff_a_player_who_is_all_in():
    table = Table("K 4", "2 2", "2 2", stacks=[50, 50, 5]).play("Ann bet 3").everyone("call")
    table.play("Ann hit 8, Ann stand, Bob hit 9, Bob stand, Cy stand")
    assert choices(table) == {"check": 40}


def test_public_cards_of_20_are_a_sure_bust():
    assert odds.likely_strength((10, 13), has_stood=True)[OVER] == pytest.approx(1)


def test_a_natural_comes_8_times_in_169():
    assert odds.likely_strength((), has_stood=False)[-1] == pytest.approx(8 / 169)


@pytest.mark.parametrize("rival", ["caller", "random", "easy"])
def test_one_strong_player_wins_at_least_35_percent_against_four(rival):
    options, lineup = read_options(GAME, ["quick"]), ["strong", *[rival] * 4]
    games = 200 if rival == "easy" else 50
    outcomes = [play_game(GAME, options, lineup, seed=1, number=n, most_moves=10_000) for n in range(games)]
    assert sum(outcome.winner == "strong" for outcome in outcomes) >= 0.35 * games


def test_a_hint_names_the_move_and_the_chances():
    table = Table("5 6", "K 8").everyone("check")
    hint = GAME.hint(GAME.view(table.state, 0), 0, Stream(b"", "hint"))
    assert hint.move.name == "hit" and "% if you stand" in table.words(hint.words)


def test_the_strong_player_stops_believing_someone_who_always_shoves():
    table = Table("2 2", "K 9", banter="off")
    assert choices(table.play("Ann allin")) == {"fold": 40}
    for _ in range(2):
        table.load("2 2 K 9").play("Bob fold, Ann allin")
    assert choices(table) == {"call": 40}
