import pytest

from cardtable.plugin import Entrant, Refusal
from tests.support.blackjack import GAME, Table


def test_a_newcomer_plays_from_the_next_round_with_the_starting_stack():
    table = Table("K 9", "K 8", late=1, banter="off").join()
    assert "Cy $50 (in from the next round)" in table.words(GAME.ask(table.public))
    assert "not in this hand" in table.refusal("Cy check")
    assert table.check_down().stacks == [50, 46, 48]
    with pytest.raises(Refusal, match=r"late\.closed"):
        table.join()


def test_those_who_are_out_move_down_a_place_for_a_newcomer():
    assert Table("K 9", "K 8", "K 7", late=5).remove("Cy").join().places == [None, None, (4, "left"), None]


def test_late_entry_stops_at_eight_players():
    with pytest.raises(Refusal, match=r"late\.full"):
        Table(*["K 9"] * 8, late=5).join()


def test_a_game_from_before_late_entry_takes_no_newcomers():
    table = Table("K 9", "K 8")
    options = {name: value for name, value in table.options.items() if name != "late"}
    table.load("A 2")
    assert not GAME.entry_open(GAME.begin(options, [Entrant()] * 2, table.chance).state)


def test_a_player_who_is_away_antes_but_is_left_out_of_banter():
    table = Table("K 9", "K 8", banter="open")
    table.step = GAME.set_away(table.state, 1, True, table.chance)
    assert table.check_down().asked == ["Ann"]
    assert table.play("Ann pass").stacks == [50, 46]
