import pytest

from tests.support.blackjack import GAME, Table

BETTING = "Not now: we're betting, and hits come next."


def test_an_ante_is_not_a_bet_in_the_first_cycle():
    assert Table("K 9", "K 8").play("Ann bet 1, Bob call").stacks == [47, 47]


def test_a_player_with_less_than_the_ante_puts_in_what_they_have():
    table = Table("K 9", "K 8", "K 7", banter="off").play("Ann bet 47, Bob call, Cy fold").check_down()
    assert table.state.betting.stakes == [2, 1, 2]
    assert table.told()[-1] == "The ante puts Bob all in."


def test_each_player_gets_two_cards_in_private():
    table = Table("K 9", "A J")
    assert table.told("Ann") == ["Round 1, your cards: K 9 = 19"]
    assert table.told("Bob") == ["Round 1, your cards: A J = natural 21"]
    assert [hand.hole for hand in GAME.view(table.state, 1).hands] == [(), (1, 11)]
    assert [hand.hole for hand in table.public.hands] == [(), ()]


def test_a_raise_is_any_amount_above_the_current_bet():
    assert Table("K 9", "K 8").play("Ann bet 20, Bob raise 21, Ann call").stacks == [27, 27]


def test_players_who_are_all_in_hit_and_those_who_folded_do_not():
    table = Table("K 2", "K 3", "K 4").play("Ann allin, Bob fold, Cy call, Ann hit 2, Ann hit 3, Ann stand")
    assert table.asked == ["Cy"]
    assert table.offered("Cy") == ["hit", "stand"]


def test_hit_cards_are_public():
    assert Table("K 2", "K 3").everyone("check").play("Ann hit Q").told() == ["Ann hits: Q."]


def test_the_second_cycle_starts_from_nothing():
    table = Table("K 9", "K 8").play("Ann bet 10, Bob call").everyone("stand")
    assert table.told() == ["Bob stands.", "Last bets."]
    assert table.play("Ann bet 1").stacks == [37, 38]


def test_each_hit_is_a_new_prompt_so_a_button_pressed_twice_is_one_card():
    table = Table("2 2", "K 3").everyone("check")
    before = table.prompt.number
    assert table.play("Ann hit 2").prompt.number == before + 1


def test_b4_a_player_over_21_stays_in_and_may_hit_again():
    table = Table("K Q", "K 3").everyone("check").play("Ann hit 5")
    assert (table.asked, table.offered("Ann")) == (["Ann"], ["hit", "stand"])
    assert table.play("Ann hit 2").told() == ["Ann hits: 2."]


def test_b4_a_player_over_21_may_bet_everyone_out():
    table = Table("K Q", "K 9").everyone("check").play("Ann hit 5, Ann stand, Bob stand, Ann bet 9, Bob fold")
    assert table.stacks == [52, 48]


def test_b4_a_player_over_21_cannot_win_a_showdown():
    assert Table("K Q", "2 2").everyone("check").play("Ann hit 2").check_down().stacks == [48, 52]


@pytest.mark.parametrize(
    ("hole", "told"),
    [
        ("K 2", "Your cards: K 2 5 = 17"),
        ("K Q", "Your cards: K Q 5 = 25, bust. Only you know: you can still bluff"),
    ],
)
def test_b4_after_every_hit_the_player_alone_is_told_their_total(hole, told):
    table = Table(hole, "K 3").everyone("check").play("Ann hit 5")
    assert (table.told("Ann"), table.told("Bob")) == ([told], [])


def test_b4_a_bluff_is_suggested_only_where_it_could_work():
    assert Table("K Q", "K 3").play("Ann allin, Bob call, Ann hit 5").told("Ann") == [
        "Your cards: K Q 5 = 25, bust"
    ]
    table = Table("2 2", "K 3").everyone("check").play("Ann hit K, Ann hit K")
    assert table.told("Ann") == ["Your cards: 2 2 K K = 24, bust"]


@pytest.mark.parametrize("dealer", ["stoic", "teasing"])
@pytest.mark.parametrize("ending", ["Bob fold", "Bob raise 20"])
def test_b4_nothing_public_differs_between_a_bust_and_a_good_hand(dealer, ending):
    bust, good = (Table(hole, "K 9", dealer=dealer) for hole in ("K Q", "2 3"))
    script = (
        f"Ann bet 3, Bob call, Ann hit 4, Ann hit 9, Ann hit 3, Ann stand, Bob stand, Ann bet 10, {ending}"
    )
    for move in script.split(", "):
        assert seen_by_all(bust.play(move)) == seen_by_all(good.play(move))
    assert (bust.state.hands[0].total, good.state.hands[0].total) == (36, 21)


def seen_by_all(table):
    events = [event if event.audience is None else event.audience for event in table.step.events]
    offers = [table.offered(name) for name in table.asked]
    described = GAME.describe_table(table.public)
    return events, table.step.recaps, table.prompt, table.question(), offers, described, table.dice.sides


def test_b5_public_cards_of_20_stand_a_player_automatically():
    table = Table("2 2", "K 3").everyone("check").play("Ann hit K, Ann hit Q")
    assert table.told() == ["Ann hits: Q.", "With 20 face up, Ann is over 21 for all to see, and stands."]
    assert table.asked == ["Bob"]


def test_b5_public_cards_of_19_with_aces_as_1_do_not():
    table = Table("A A", "K 3").everyone("check").play("Ann hit A, Ann hit K, Ann hit 8")
    assert table.asked == ["Ann"]


@pytest.mark.parametrize(
    ("before", "typed", "answer"),
    [
        ((), "Ann hit", f"{BETTING} You can !check, !fold, !bet 1 (or more) or !allin."),
        ((), "Bob stand", f"{BETTING} We're waiting for Ann."),
        (
            ("check",),
            "Ann raise 5",
            "Not now: it's time to hit or stand, and betting comes next. You can !hit or !stand.",
        ),
        (("check",), "Bob hit", "It's not your turn: we're waiting for Ann."),
        (
            ("check", "stand", "check"),
            "Ann eat",
            "Not now: we're between rounds. You can !say something or !pass.",
        ),
    ],
)
def test_a_move_of_another_phase_is_refused_with_what_would_work(before, typed, answer):
    table = Table("K 9", "K 8")
    for move in before:
        table.everyone(move)
    assert table.refusal(typed) == answer


def test_t2_the_safe_moves_are_check_else_fold_and_stand():
    table = Table("K 9", "K 8", "K 7")
    assert table.time_out("Ann").told() == ["Ann checks."]
    assert table.play("Bob bet 5, Cy call").time_out("Ann").told() == ["Ann folds."]
    assert table.time_out("Bob").told() == ["Bob stands."]


def test_t8_a_move_set_in_advance_is_private_and_is_made_in_its_turn():
    table = Table("K 9", "K 8", "K 7")
    prompt, public = table.prompt, table.public
    table.play("Bob next fold")
    assert (table.told(), table.prompt, table.public) == ([], prompt, public)
    assert table.play("Ann check").told() == ["Ann checks.", "Bob folds."]


def test_a_saved_state_does_not_grow_with_the_game():
    table = Table(*["2 2"] * 8, banter="off")
    first = len(GAME.save(table.state))
    for _ in range(50):
        table.check_down()
    assert first < 500
    assert len(GAME.save(table.state)) < first + 50
