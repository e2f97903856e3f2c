from tests.support.blackjack import Table


def test_t4_a_leaver_folds_at_once_takes_the_lowest_place_and_leaves_their_stake():
    table = Table("K 9", "K 8", "K 7").play("Ann bet 5")
    prompt = table.prompt
    table.remove("Ann")
    assert (table.places[0], table.stacks[0], table.state.betting.pot) == ((3, "left"), 0, 11)
    assert table.prompt == prompt
    assert table.refusal("Ann say hello") == "You have left this game."


def test_t4_a_leaver_whose_turn_it_is_to_hit_passes_it_on():
    assert Table("K 9", "K 8", "K 7").everyone("check").remove("Ann").asked == ["Bob"]


def test_t4_a_refund_due_to_a_leaver_leaves_play():
    table = Table("K 9", "K 8", "K 7").everyone("check").remove("Cy").play("Ann hit K, Ann stand, Bob hit K")
    assert table.check_down().stacks == [50, 50, 0]


def test_t4_the_last_player_wins_when_the_other_leaves_in_a_round_or_in_banter():
    assert Table("K 9", "K 8").remove("Ann").places == [(2, "left"), (1, "won")]
    assert Table("K 9", "K 8").check_down().remove("Ann").places == [(2, "left"), (1, "won")]


def test_t4_an_all_in_leaver_stands_eats_nobody_and_then_goes():
    table = Table("K Q", "K 8", "K 7", "K 6").play("Ann allin, Bob call, Cy fold, Dee fold").remove("Ann")
    assert (table.places[0], table.asked) == (None, ["Bob"])
    table.play("Bob stand")
    assert table.places == [(3, "left"), (4, "broke"), None, None]
    assert (table.state.eaten, table.stacks) == ((0, 0, 0, 0), [0, 0, 48, 48])


def test_t4_unless_that_hand_has_won_them_the_game():
    table = Table("K Q", "K 8").play("Ann allin").remove("Ann").play("Bob call, Bob stand")
    assert (table.places, table.state.eaten) == ([(1, "won"), (2, "broke")], (0, 0))


def test_t7_an_early_end_returns_the_stakes_and_ranks_by_stack_showing_no_card():
    table = Table("K 9", "K 8", "K 7", stacks=[30, 60, 30]).play("Ann bet 20, Bob call").finish()
    assert (table.prompt, table.stacks) == (None, [30, 60, 30])
    assert table.places == [(2, "ranked"), (1, "ranked"), (2, "ranked")]
    assert [hand.hole for hand in table.public.hands] == [(), (), ()]


def test_t6_computer_players_left_alone_take_the_open_places_by_stack():
    table = Table("K 9", "K 8", "K 7", stacks=[90, 20, 40]).remove("Ann").finish(early=False)
    assert table.places == [(3, "left"), (2, "ranked"), (1, "won")]
