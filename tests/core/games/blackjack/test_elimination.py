import pytest

from cardtable.plugin import Prompt, Tally
from tests.support.blackjack import Table


def test_b11_a_player_with_no_money_is_out_and_is_eaten_by_the_winner():
    table = Table("K Q", "K 8", "K 7").play("Ann allin, Bob call, Cy fold").check_down()
    assert table.places == [None, (3, "broke"), None]
    assert table.told()[-1] == "Bob has no money left. Ann eats Bob! Tally: 1."
    assert table.refusal("Bob check") == "Not now: we're between rounds. We're waiting for Ann."
    assert (
        table.everyone("pass").refusal("Bob check") == "You're out of this game, so you have no move to make."
    )
    assert table.cards("Bob") == "You have no cards: you're out of this game."


def test_b11_the_eater_won_the_highest_pot_that_the_player_had_a_claim_on():
    table = (
        Table("K Q", "K 9", "K 8", "K 7", stacks=[10, 50, 30, 10]).play("Ann allin, Bob allin").check_down()
    )
    assert table.told()[-2:] == [
        "Dee has no money left. Ann eats Dee! Tally: 1.",
        "Cy has no money left. Bob eats Cy! Tally: 1.",
    ]


def test_b11_players_out_together_are_placed_by_opening_stack_and_equals_share_the_lower_place():
    table = (
        Table("K Q", "K 2", "K 3", "K 4", "K 5", stacks=[50, 20, 30, 20, 10]).play("Ann allin").check_down()
    )
    assert table.places == [(1, "won"), (4, "broke"), (2, "broke"), (4, "broke"), (5, "broke")]


def split_over_dee():
    return Table("K 9", "K 9", "K 9", "K 2", stacks=[50, 50, 50, 5]).play("Ann bet 3").check_down()


def test_b12_the_winners_of_a_split_pot_are_all_asked_on_the_short_clock():
    table = split_over_dee()
    prompt = table.prompt
    assert prompt == Prompt(prompt.number, (0, 1, 2), optional=True, clock="short")
    assert table.offered("Bob") == ["eat", "pass"]
    assert table.play("Bob pass").prompt == Prompt(prompt.number, (0, 2), optional=True, clock="short")
    assert table.refusal("Bob eat") == "It's not your turn: we're waiting for Ann and Cy."


def test_b12_if_exactly_one_says_eat_that_settles_it():
    table = split_over_dee().play("Bob eat, Ann pass").time_out("Cy")
    assert table.told() == ["Cy passes.", "Dee has no money left. Bob eats Dee! Tally: 1."]


@pytest.mark.parametrize(
    ("answers", "sides", "told"),
    [
        ("Cy eat, Bob pass, Ann eat", 2, "Maria rolls to choose Ann or Cy: it's Cy."),
        ("Ann pass, Bob pass, Cy pass", 3, "Maria rolls to choose Ann, Bob or Cy: it's Bob."),
    ],
)
def test_b12_otherwise_maria_rolls_among_those_who_said_eat_or_among_all(answers, sides, told):
    table = split_over_dee().load("2").play(answers)
    assert (table.dice.sides[-1], table.told()[1]) == (sides, told)


def test_b12_each_beaten_player_is_decided_on_their_own():
    table = Table("K 9", "K 9", "K 3", "K 2", stacks=[50, 50, 5, 5]).play("Ann bet 3").check_down()
    table.play("Ann eat, Bob pass, Ann pass, Bob eat")
    assert table.state.eaten == (1, 1, 0, 0)


def test_b12_a_winner_who_leaves_is_not_waited_for_and_does_not_eat():
    table = split_over_dee().play("Ann eat, Bob pass").remove("Ann").remove("Cy")
    assert table.state.eaten == (0, 1, 0, 0)
    assert table.places == [(3, "left"), (1, "won"), (2, "left"), (4, "broke")]


def ann_eats_bob_who_ate_cy():
    table = Table("2 2", "K Q", "K 2", stacks=[90, 10, 10], banter="off").load("K Q K 2")
    return table.play("Ann fold, Bob allin").check_down().play("Ann allin").check_down()


def test_b13_eating_a_player_includes_everyone_they_had_eaten():
    table = ann_eats_bob_who_ate_cy()
    assert "Bob has no money left. Ann eats Bob, and the player Bob ate! Tally: 2." in table.told()
    assert Tally(0, "eaten", 2) in table.step.tallies


def test_b13_the_table_shows_each_tally():
    table = Table("2 2", "K Q", "K 2", stacks=[90, 10, 10]).play("Ann fold, Bob allin").check_down()
    assert table.question().splitlines()[1] == "Ann $88 · Bob $22 (ate 1)"
    assert table.status().splitlines()[2:] == [
        "Ann: $88",
        "Bob: $22 · K Q · 20 · ate 1",
        "Cy: K 2 · 12 · eaten",
    ]


def test_b14_the_last_player_left_wins_and_maria_has_a_closing_line():
    table = ann_eats_bob_who_ate_cy()
    assert (table.prompt, table.places) == (None, [(1, "won"), (2, "broke"), (3, "broke")])
    assert table.told()[-2:] == [
        "Ann is the last player left, and wins with $110 and 2 players eaten.",
        "Maria: The table is yours, Ann. So is everyone who was at it. Good night.",
    ]
    assert [seat.mood for seat in table.step.events[-2].scene.seats] == ["winner", "out", "out"]
    assert table.step.awards == ()
    assert table.refusal("Ann check") == table.refusal("Ann say hi") == "This game is over."
