import pytest

from cardtable.plugin import Move, Prompt
from tests.support.blackjack import GAME, Table


def cy_is_eaten(**options):
    return Table("K Q", "K 9", "K 2", stacks=[50, 50, 5], **options).play("Ann bet 3").check_down()


@pytest.mark.parametrize(
    ("command", "text", "move", "flavour"),
    [
        ("raise", "10 leans back and grins", Move("raise", 10), "leans back and grins"),
        ("hit", "and then I stand on 5", Move("hit"), "and then I stand on 5"),
        ("say", "I fold", Move("say"), "I fold"),
        ("pass", "clock", Move("pass"), "clock"),
    ],
)
def test_b15_flavour_never_changes_the_move(command, text, move, flavour):
    assert GAME.read_move(Table("K Q", "K 9").public, 0, command, text, None) == (move, flavour)


def test_b16_banter_goes_once_round_the_table_eaten_or_not_and_maria_has_the_last_word():
    table = cy_is_eaten()
    assert table.prompt == Prompt(table.prompt.number, (0,), optional=True, clock="short")
    assert table.play("Ann say yum").asked == ["Bob"]
    assert table.play("Bob pass").asked == ["Cy"]
    assert table.play("Cy say it is dark in here").remarks() == ["last_word"]
    assert table.told() == ["Round 2. Ante $2."]


def test_b16_speaking_out_of_turn_is_heard_and_keeps_the_turn():
    table = cy_is_eaten()
    prompt = table.prompt
    assert [event.audience for event in table.play("Cy say hey").step.events] == [None]
    assert table.prompt == prompt
    assert table.play("Ann pass, Bob pass").asked == ["Cy"]


def test_b16_whoever_lets_the_clock_run_out_is_skipped_until_they_speak_again():
    table = cy_is_eaten().time_out("Ann")
    assert table.told() == ["Ann is skipped in banter until they !say something."]
    assert table.everyone("pass").check_down().asked == ["Bob"]
    assert table.everyone("pass").play("Ann say back").check_down().asked == ["Ann"]


def test_b16_open_banter_asks_everyone_at_once_for_ten_seconds_or_until_all_have_answered():
    table = cy_is_eaten(banter="open")
    number = table.prompt.number
    assert table.prompt == Prompt(number, (0, 1, 2), optional=True, clock=10)
    assert table.play("Cy say ow, Ann pass").prompt == Prompt(number, (1,), optional=True, clock=10)
    assert table.time_out("Bob").told() == ["Round 2. Ante $2."]
    assert table.check_down().asked == ["Ann", "Bob", "Cy"]


def test_b16_banter_off_deals_at_once():
    table = cy_is_eaten(banter="off")
    assert table.told()[-1] == "Round 2. Ante $2."
    assert "last_word" not in table.remarks()


def test_b16_computer_players_and_those_who_left_are_not_asked():
    assert cy_is_eaten(banter="open", computers=["Ann"]).remove("Cy").asked == ["Bob"]


def test_b17_outside_banter_an_eaten_player_is_not_relayed_and_is_told_so_once():
    table = cy_is_eaten().everyone("pass").play("Cy say let me out")
    assert [event.audience for event in table.step.events] == [2]
    assert table.told("Cy") == [
        "You've been eaten, so the table can't hear you just now. You can speak in the banter between rounds."
    ]
    assert table.play("Cy say please").step.events == []


def test_b17_a_player_who_is_in_is_relayed_at_any_time():
    table = Table("K Q", "K 9")
    prompt = table.prompt
    assert [event.audience for event in table.play("Bob say good luck").step.events] == [None]
    assert table.prompt == prompt


def test_say_needs_words():
    assert cy_is_eaten().refusal("Ann say") == "Say what? Put your words after it, as in !say nice hand."
