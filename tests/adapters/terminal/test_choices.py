from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from cardtable.chat import Button, Turn
from cardtable_adapters.terminal.choices import Choices
from tests.support.terminal import news, your_turn

MOVES = ["call", "fold", "raise 20", "allin", "cards"]


def completed(typed, *posts):
    choices = Choices({"rules": "The rules", "status": "The table"})
    for post in posts:
        choices.follow(post)
    return [completion.text for completion in choices.get_completions(Document(typed), CompleteEvent())]


def test_an_empty_line_completes_to_the_legal_moves_alone():
    assert completed("", your_turn()) == MOVES


def test_other_commands_come_only_when_no_move_fits_in_any_case_and_after_a_prefix():
    assert completed("r", your_turn()) == completed(" !R", your_turn()) == ["raise 20"]
    assert completed("ru", your_turn()) == ["rules"]


def test_no_move_is_offered_once_the_turn_has_passed():
    assert completed("", your_turn(), news("Ann calls $10.")) == ["rules", "status"]


def test_a_refusal_or_a_private_word_leaves_the_moves_standing():
    assert completed("", your_turn(), news("Too low.", aside=True), news("Your cards", status=None)) == MOVES


def test_a_menu_comes_first_and_lasts_until_the_next_turn():
    buttons = Button("Bob", "challenge 2", 7), Button("Back", "ask", 7)
    menu = news("Whom?", aside=True, prompt=Turn(7, ("player",)), buttons=buttons)
    assert completed("", your_turn(), menu) == ["challenge 2", *MOVES]
    assert completed("", your_turn(), menu, your_turn(turn=8)) == MOVES


def test_an_offer_that_belongs_to_no_turn_does_not_hide_the_moves():
    assert completed("", your_turn(), news("You won.", status=None, buttons=(Button("Show", "show"),))) == [
        "show",
        *MOVES,
    ]


def test_the_end_of_a_game_offers_only_what_comes_next():
    over = news("Bob wins.", status="over", buttons=(Button("Again", "again"),))
    assert completed("", your_turn(), over) == ["again"]
