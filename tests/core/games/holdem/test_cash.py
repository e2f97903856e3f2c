import pytest

from cardtable.plugin import Refusal
from tests.support.holdem import HOLDEM, NAMES, Table


@pytest.mark.parametrize("words", ["cash", "mode=cash", "quick cash"])
def test_a_cash_game_has_its_own_defaults_and_fixed_blinds(words):
    table = Table(2, f"{words} level=1").fold_round()
    assert (table.options["stack"], table.state.hand.stakes.big) == (200, 2)


@pytest.mark.parametrize("dollars", [39, 401, 0])
def test_a_buy_in_is_from_a_fifth_of_the_stack_to_twice_it(dollars):
    table = Table(2, "cash")
    assert f"from $40 to $400, not ${dollars}" in table.refusal(f"Cy join {dollars}")
    with pytest.raises(Refusal):
        HOLDEM.read_entry(table.options, str(dollars))


def test_a_newcomer_is_dealt_in_from_the_next_hand_and_pays_no_extra_blind():
    table = Table(3, "cash").play("Dee join 40").fold_round()
    assert table.dealt_in == ["Bob", "Cy", "Dee", "Ann"]
    assert table.state.betting.stacks[3] == 40


def test_a_cash_game_keeps_to_its_seats():
    assert "All 2 seats" in Table(2, "cash seats=2").refusal("Cy join")


def test_a_rebuy_counts_from_the_next_hand_and_stops_at_twice_the_stack():
    table = Table(3, "cash").play("Cy raise 50")
    assert "from $1 to $200" in table.refusal("Cy rebuy 201")
    table.play("Cy rebuy 150, Ann rebuy")
    assert "most is $200" in table.refusal("Ann raise 300")
    assert "beyond $400" in table.refusal("Ann rebuy 1")
    assert table.play("Ann fold, Bob fold").state.hand.opening_stack(2) == 353


@pytest.mark.parametrize("text", ["lots", "fifty", "-5"])
def test_what_is_no_amount_buys_nothing_and_gets_the_range(text):
    table = Table(2, "cash")
    assert f"from $40 to $400, not {text}" in table.refusal(f"Cy join {text}")
    assert f"from $1 to $200, not {text}" in table.refusal(f"Ann rebuy {text}")


def test_a_buy_in_is_one_amount_and_a_rebuy_may_have_flavour():
    table = Table(2, "cash")
    for text in ("80 or 100", "max", "fifty dollars"):
        assert f"not {text}" in table.refusal(f"Cy join {text}")
    assert HOLDEM.read_entry(table.options, "the game") == {}
    assert "with $80" in table.play("Cy join for 80").news
    assert "for $200" in table.play("Ann rebuy please").news
    assert "for $200" in table.play("Bob rebuy and sighs").news


def test_a_player_with_no_chips_sits_out_until_they_rebuy():
    table = Table(2, "cash").play("Ann allin, Bob call")
    assert table.prompt.seats == () and "waiting for players" in table.words(HOLDEM.ask(table.public))
    assert [offer.command for offer in HOLDEM.offers(table.public, 1)] == ["buyback"]
    assert table.play("Bob rebuy").dealt_in == ["Bob", "Ann"]


def test_the_rebuy_button_buys_one_stack_however_often_it_is_pressed_and_by_whom():
    table = Table(3, "cash").play("Cy fold, Ann allin, Bob call, Bob buyback")
    assert all("bought you no more" in table.refusal(f"{name} buyback") for name in ("Bob", "Ann"))


def test_a_computer_player_rebuys_by_itself():
    assert Table(2, "cash", computers=["Bob"]).play("Ann allin, Bob call").dealt_in == ["Bob", "Ann"]


def test_a_player_who_is_away_is_dealt_out():
    table = Table(3, "cash").play("Cy away").fold_round()
    assert "Cy" not in table.dealt_in
    assert table.play("Bob away").fold_round().prompt.seats == ()
    assert sorted(table.play("Cy back").dealt_in) == ["Ann", "Cy"]


def test_computers_wait_while_the_only_person_is_away():
    assert Table(3, "cash", computers=["Ann", "Bob"]).play("Cy away").fold_round().prompt.seats == ()


def test_whoever_returns_brings_back_at_least_what_they_took():
    table = Table(3, "cash").play("Cy allin, Ann call, Bob call, Ann leaves")
    assert "Ann takes $600" in table.news
    assert "You left with $600" in table.refusal("Ann join 400")
    assert "from $600 to $600" in table.refusal("Ann join 601")
    assert "with $600" in table.play("Ann join").news
    assert table.nets == [400, -200, -200]


def test_the_ledger_adds_up_to_zero_in_the_middle_of_a_hand():
    table = Table(3, "cash").play(
        "Cy raise 120, Ann call, Bob fold, Ann bet 10, Cy fold, Ann raise 9, Bob leaves"
    )
    assert table.words(HOLDEM.look(table.public, "ledger", "")).splitlines() == [
        "Ledger after 1 hand:",
        "Ann +$122 (bought $200, has $322)",
        "Bob −$2 (bought $200, has $1, took away $197)",
        "Cy −$120 (bought $200, has $80)",
    ]


def test_closing_returns_the_stakes_and_gives_nets_but_no_places():
    table = Table(3, "cash").fold_round().play("Ann raise 50, Ann leaves").end()
    assert [tally.amount for tally in table.steps[-1].tallies if tally.name == "net"] == [-1, 1, 0]
    assert table.places == [0, 0, 0]


def test_the_seat_list_is_bounded_however_many_come_and_go():
    table = Table(2, "cash")
    for name in NAMES[2:60]:
        table.play(f"{name} join, {name} leaves")
    assert "60 players" in table.refusal(f"{NAMES[60]} join")
    assert len(HOLDEM.describe_table(table.play("Cy join").public)[1].seats) == 3
