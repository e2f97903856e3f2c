import pytest

from cardtable.games.betting import BETTING_COMMANDS
from cardtable.plugin import Move
from tests.support.betting import ANN, BOB, CAT, cycle, play, read, refusal


@pytest.fixture
def facing_40():
    """Cat has $5,000 and owes $40, with $80 in the pot."""
    return play(cycle(5000, 5000, 5000, doubling=True), "bet 40", "call")


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        *(
            (form, 1000)
            for form in ["1000", "$1,000", "1000$", "1.000", "1 000", "1\u00a0000", "1k", "1K", "１０００"]
        ),
        *((form, 1500) for form in ["1.5k", "1,5k", "$1.5k"]),
        *(
            (form, 100)
            for form in ["  100", "100.", "100!", "$ 100", "100 dollars", "to 100", "TO $100", "to100"]
        ),
        *((form, 100) for form in ["by 60", "it by 60", "half", "half pot", "half the pot", "1/2 pot", "½"]),
        *((form, 160) for form in ["pot", "POT", "the pot", "to pot"]),
        *((form, 80) for form in ["min", "minimum", "min."]),
        *((form, 5000) for form in ["all", "all in", "all-in", "allin", "max"]),
    ],
)
def test_an_amount_works_as_its_clean_form_does(facing_40, typed, total):
    assert read(facing_40, CAT, f"raise {typed}") == (Move("raise", total), "")


def test_bet_and_all_in_have_their_synonyms():
    aliases = {command.name: command.aliases for command in BETTING_COMMANDS if command.aliases}
    assert aliases == {"raise": ("bet",), "allin": ("all in", "all-in")}


def test_a_call_of_nothing_is_a_check():
    assert read(cycle(50, 50), ANN, "call") == (Move("check"), "")


def test_all_in_is_a_call_when_it_does_not_pass_the_price():
    assert read(play(cycle(50, 20), "bet 30"), BOB, "allin") == (Move("call"), "")


@pytest.mark.parametrize(
    ("line", "move", "flavour"),
    [
        ("raise 100 leans back and grins", Move("raise", 100), "leans back and grins"),
        ("raise pot, why not", Move("raise", 160), "why not"),
        ("call 40 slowly", Move("call"), "slowly"),
        ("fold with a sigh", Move("fold"), "with a sigh"),
        ("allin at last", Move("raise", 5000), "at last"),
    ],
)
def test_flavour_is_left_over(facing_40, line, move, flavour):
    assert read(facing_40, CAT, line) == (move, flavour)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("raise 10.50", "We play in whole dollars, and 10.50 isn't."),
        ("raise -5", "An amount can't be negative, and -5 is."),
        ("raise 10 20", "I see two amounts in 10 20. Give just one."),
        ("raise 79", "$79 is below the minimum: a raise must make your total $80 or more. Try !raise 80."),
        ("raise 5001", "You can't make it $5,001: your most is $5,000, which is !allin."),
        ("call 20", "The price is $40, not $20. !call pays $40."),
        ("check", "You can't check: it's $40 to call."),
        ("raise", "How much?"),
        ("raise lots", "How much?"),
        ("raise 100 more", "I won't guess what 100 more comes to."),
        ("raise 100 to 200", "I won't guess what 100 to 200 comes to."),
        ("raise half my stack", "I won't guess what half my stack comes to."),
        ("raise 2 k", "I can't read 2 k as an amount."),
        ("raise 1e3", "I can't read 1e3 as an amount."),
        ("raise " + "9" * 4000, "I can't read 9999"),
        ("allin 300", "That isn't what you have."),
    ],
    ids=lambda value: value[:20],
)
def test_money_is_never_guessed(facing_40, line, answer):
    assert refusal(facing_40, CAT, line).startswith(answer)
