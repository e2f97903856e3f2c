import pytest

from cardtable.games.holdem.stakes import Stakes
from cardtable.plugin import Refusal
from cardtable.simulation.seating import read_options
from tests.support.holdem import HOLDEM, NAMES, Table

BOB_GOES_BROKE = "Cy fold, Ann allin, Bob call"


def levels(stakes, count):
    return [stakes, *levels(stakes.raised(), count - 1)] if count else []


def test_blinds_rise_by_about_half_to_round_numbers():
    assert [level.big for level in levels(Stakes(25, 50), 8)] == [50, 80, 120, 200, 300, 500, 800, 1200]


@pytest.mark.parametrize("first", [Stakes(1, 1), Stakes(1, 2, 2), Stakes(2, 5, 1), Stakes(7, 333, 40)])
def test_any_blinds_keep_rising(first):
    for level in levels(first, 30):
        later = level.raised()
        assert level.big < later.big <= 2.2 * level.big and level.small < later.small <= later.big
        assert later.ante >= level.ante and bool(later.ante) == bool(level.ante)


def test_the_blinds_rise_after_each_level():
    table = Table(3, "level=2").fold_round()
    assert "go up" not in table.news
    assert "Hand 3: the blinds go up. Bob has the button. Blinds: Cy $40, Ann $80." in table.fold_round().news


def test_a_broke_player_may_rebuy_while_the_others_play_on():
    table = Table(3).play(BOB_GOES_BROKE)
    assert table.places == [None, None, None] and "Bob" not in table.dealt_in
    assert "Bob" in table.play("Bob rebuy").fold_round().dealt_in


@pytest.mark.parametrize(
    ("line", "reason"), [("Ann rebuy", "only once you have no money"), ("Bob rebuy 20", "buys in for $5,000")]
)
def test_a_rebuy_is_the_starting_stack_for_a_player_with_nothing(line, reason):
    assert reason in Table(3).play(BOB_GOES_BROKE).refusal(line)


def test_the_offer_lapses_when_late_entry_closes():
    table = Table(3, "late=2").play(BOB_GOES_BROKE).fold_round()
    assert "Bob has no money left, and is out in 3rd place." in table.news
    assert "closed" in table.refusal("Dee join")


def test_the_tournament_waits_thirty_seconds_for_a_rebuy():
    table = Table(2).play("Ann allin, Bob call")
    assert (table.asked, table.prompt.optional, table.prompt.clock) == (["Bob"], True, 30)
    assert HOLDEM.safe_move(table.public, 1).name == "pass"
    assert table.play("Bob pass").places == [1, 2] and table.prompt is None


def test_a_result_stays_in_view_while_the_table_waits():
    events = Table(2).play("Ann allin, Bob call").steps[-1].events
    assert [event.keep for event in events if event.phrase.key == "hand.result"] == [True]


def test_there_is_one_rebuy_by_default():
    table = Table(2, deals=["As Ah Ks Kh 2c 3d 7c 8d 9c", "Ks Kh As Ah 2c 3d 7c 8d 9c"])
    assert table.play("Ann allin, Bob call, Bob rebuy, Bob allin, Ann call").places == [1, 2]


def test_computers_do_not_play_on_while_the_only_person_decides():
    table = Table(3, computers=("Ann", "Cy")).play(BOB_GOES_BROKE)
    assert table.asked == ["Bob"]
    assert table.play("Bob pass").places == [1, 3, 2]


def test_those_who_go_out_together_are_placed_by_their_stacks_before_the_hand():
    table = Table(4, "rebuys=0").fold_round().play("Dee allin, Ann call, Bob call, Cy call")
    assert table.places == [4, 1, 3, 3]


def test_a_newcomer_plays_from_the_next_hand_and_moves_the_places_down():
    table = Table(3, "rebuys=0 seats=3").play(BOB_GOES_BROKE).play("Dee join, Eve join")
    assert table.places == [None, 5, None, None, None] and "Dee" not in table.dealt_in
    assert sorted(table.fold_round().dealt_in) == ["Ann", "Cy", "Dee", "Eve"]
    assert "already" in table.refusal("Bob join")


def test_late_entry_stops_at_nine_players():
    assert "All 9 seats" in Table(9).refusal(f"{NAMES[9]} join")


def test_a_player_who_is_away_still_pays_the_blinds():
    assert Table(3).play("Cy away").fold_round().dealt_in == ["Bob", "Cy", "Ann"]


def test_someone_who_leaves_all_in_can_still_win():
    table = Table(2, "rebuys=0").play("Ann allin, Ann leaves")
    assert table.places == [None, None]
    assert table.play("Bob call").places == [1, 2]


def test_equal_stacks_tie_for_the_higher_place_at_an_early_end():
    assert Table(4).fold_round().play("Dee raise 500").end().places == [4, 1, 2, 2]


@pytest.mark.parametrize(
    "words", ["level=0", "seats=10", "blinds=50/25", "stack=60 ante=20", "cash blinds=25/50"]
)
def test_bad_options_are_refused(words):
    with pytest.raises(Refusal):
        read_options(HOLDEM, words.split())
