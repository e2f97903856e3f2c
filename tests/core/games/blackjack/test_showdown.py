from cardtable.plugin import Tally
from tests.support.blackjack import Table

NOTHING_TO_SHOW = (
    "You have no hand to show. You can show one that won because all the others folded, once, "
    "until the next round ends."
)


def test_b6_the_highest_total_of_21_or_less_wins():
    table = Table("K 9", "K Q", "K 5").everyone("check").play("Ann stand, Bob stand, Cy hit 7").check_down()
    assert table.told()[1:] == [
        "Showdown",
        "Ann: K 9 = 19",
        "Bob: K Q = 20",
        "Cy: K 5 7 = 22, bust",
        "Bob wins the pot, $6, with 20.",
    ]
    assert table.stacks == [48, 54, 48]
    assert table.step.tallies == [Tally(1, "pot", 6, best=True)]


def test_b6_a_natural_beats_any_other_21():
    assert Table("K 4", "A 10").everyone("check").play("Ann hit 7").check_down().stacks == [48, 57]


def test_b6_a_natural_that_hits_is_a_plain_21():
    table = Table("K 4", "A 10").everyone("check").play("Ann hit 7, Ann stand, Bob hit K").check_down()
    assert table.stacks == [50, 50]


def test_a_folded_hand_is_never_revealed():
    table = Table("K 9", "K 8", "A J").play("Ann check, Bob check, Cy fold").check_down()
    assert [table.words(recap) for recap in table.step.recaps] == [
        "Round 1. Ann: K 9 = 19 · Bob: K 8 = 18. Ann wins the pot, $6, with 19."
    ]
    (scene,) = [event.scene for event in table.step.events if event.scene]
    assert [(seat.mood, len(seat.cards)) for seat in scene.seats] == [
        ("winner", 2),
        ("playing", 2),
        ("folded", 0),
    ]
    assert table.public.hands[2].hole == ()


def test_the_picture_leaves_an_uncalled_bet_out_of_the_pot_and_marks_who_is_out():
    table = Table("K 9", "K 8", "2 2", stacks=[50, 10, 50]).play("Ann bet 20, Bob call, Cy fold").check_down()
    assert "Ann wins the pot, $22, with 19." in table.told()
    (scene,) = [event.scene for event in table.step.events if event.scene]
    assert table.words(scene.caption) == "Pot $22"
    assert (scene.seats[1].mood, table.words(scene.seats[1].note)) == ("out", "18, out")


def test_b7_each_natural_revealed_earns_5_from_the_house():
    table = Table("A K", "Q A", "9 9").check_down()
    assert table.stacks == [56, 56, 48]
    assert table.told()[-1] == "The house pays Ann and Bob $5 each for their naturals."


def test_b7_a_player_who_wins_by_folds_is_not_revealed_and_earns_no_bonus():
    table = Table("A K", "9 9").play("Ann bet 10, Bob fold")
    assert table.told() == ["Bob folds.", "Ann wins $4, as all the others folded.", "Ann may !show the hand."]
    assert table.stacks == [52, 48]
    assert table.public.hands[0].hole == table.public.unshown.hand.hole == ()
    assert table.step.tallies == [Tally(0, "pot", 4, best=True)]


def test_b7_a_natural_shown_between_rounds_earns_the_5_once():
    table = Table("A K", "9 9").play("Ann bet 10, Bob fold, Ann show")
    assert table.told() == [
        "Ann shows the hand that won round 1: A K = natural 21.",
        "The house pays Ann $5 for the natural.",
    ]
    assert table.stacks == [57, 48]
    assert table.refusal("Ann show") == NOTHING_TO_SHOW


def test_b7_another_hand_may_be_shown_for_nothing():
    assert Table("2 3", "9 9").play("Ann bet 10, Bob fold, Ann show").stacks == [52, 48]


def test_b7_only_the_winner_may_show():
    assert Table("2 3", "A K").play("Ann bet 10, Bob fold").refusal("Bob show") == NOTHING_TO_SHOW


def test_b7_a_natural_shown_in_the_next_round_is_paid_when_it_ends_and_shows_no_new_card():
    table = Table("A K", "9 9", banter="off").load("5 6 K Q").play("Ann bet 10, Bob fold")
    prompt = table.prompt
    table.play("Ann show")
    assert (table.stacks, table.prompt, table.public.hands[0].hole) == ([50, 46], prompt, ())
    assert "The house pays Ann $5 for the natural." in table.check_down().told()
    assert table.stacks == [53, 48]


def test_b7_a_bonus_that_is_due_keeps_a_player_in():
    table = Table("9 9", "A K", banter="off", stacks=[90, 10]).load("K Q 5 6").play("Ann fold")
    table.play("Bob show, Ann bet 20, Bob call").check_down()
    assert (table.places, table.stacks[1]) == ([None, None], 5 - 2)


def test_b7_the_chance_to_show_ends_with_the_next_round():
    table = Table("A K", "9 9", banter="off").play("Ann bet 10, Bob fold").check_down()
    assert table.refusal("Ann show") == NOTHING_TO_SHOW


def test_b7_a_computer_player_shows_its_natural_and_nothing_else():
    assert Table("9 9", "A K", computers=["Bob"]).play("Ann fold").stacks == [48, 57]
    assert Table("9 9", "A 9", computers=["Bob"]).play("Ann fold").told() == [
        "Ann folds.",
        "Bob wins $4, as all the others folded.",
    ]


def test_b8_tied_winners_split_with_each_share_rounded_up():
    table = Table("K 9", "K 9", "K 8").play("Ann bet 1").check_down()
    assert table.stacks == [52, 52, 47]
    assert table.told()[-1] == "Ann and Bob split the pot, $9, with 19: $5 each, rounded up by the house."


def test_b9_if_everyone_is_over_all_get_their_money_back_even_those_who_folded():
    table = Table("K Q", "K Q", "K 9").play("Ann bet 5, Bob call, Cy call")
    table.play("Ann hit 5, Ann stand, Bob hit 5, Bob stand, Cy stand, Ann bet 9, Bob call, Cy fold")
    assert table.stacks == [50, 50, 50]
    assert table.step.tallies == []


def test_b9_comes_before_a_pot_with_one_claimant():
    table = Table("K Q", "K Q", "K 9", stacks=[5, 50, 50]).play("Ann allin, Bob raise 10, Cy call")
    table.play("Ann hit 5, Ann stand, Bob hit 5, Bob stand, Cy stand, Bob bet 9, Cy fold")
    assert table.stacks == [5, 50, 50]


def test_p3_a_side_pot_with_one_claimant_is_theirs_even_over_21():
    table = Table("K Q", "K Q", "K 9", stacks=[5, 50, 50]).play("Ann allin, Bob raise 10, Cy call")
    table.play("Ann stand, Bob hit 5, Bob stand, Cy stand, Bob bet 9, Cy fold")
    assert table.stacks == [15, 52, 38]


def test_b10_a_side_pot_whose_claimants_are_all_over_goes_back_to_those_who_paid():
    table = Table("2 3", "K Q", "K Q", "K 9", stacks=[5, 50, 50, 50])
    table.play("Ann allin, Bob raise 10, Cy call, Dee call, Ann stand, Bob hit 5, Bob stand, Cy hit 5")
    table.everyone("stand").play("Bob bet 9, Cy call, Dee fold")
    assert table.stacks == [20, 45, 45, 45]
    assert table.told()[-2:] == [
        "Ann wins the main pot, $20, with 5.",
        "Everyone in side pot 1 is bust, so its $39 goes back to those who paid it.",
    ]
