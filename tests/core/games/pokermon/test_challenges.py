from cardtable.plugin import Move, Standing, Tally
from tests.support.pokermon import ANN, ATTACK, BOB, CAT, DAN, EXPLODE, GAME, IDLE, Table

WIN, LOSE, DRAW = (ATTACK, IDLE), (IDLE, ATTACK), (IDLE, IDLE)


def test_k16_a_player_challenges_on_their_turn_and_the_hand_waits():
    table = Table(5000, 5000, 5000)
    assert table.refusal("challenge 2", ANN) == "It's not your turn: we're waiting for Cat."
    assert table.play("challenge 1").said == ["Cat challenges Ann: Snorlax against Snorlax!"]
    for line in ("call", "next fold", "raise 121"):
        assert table.refusal(line).startswith("The battle comes first: give three moves")
    assert table.refusal("call", BOB) == "The hand is waiting for battle orders from Cat."


def test_k16_the_target_is_another_player_still_in_the_hand():
    table = Table(5000, 5000, 5000).play("fold")
    assert table.refusal("challenge 1").startswith("You can't challenge yourself.")
    assert table.refusal("challenge 3").startswith("Cat isn't in this hand.")


def test_k16_there_is_at_most_one_challenge_in_a_turn():
    table = Table(5000, 5000, 5000).play("challenge 1", *WIN)
    assert "challenge" not in table.commands
    assert (
        table.refusal("challenge 2") == "You have had your one challenge for this turn. Now make your move."
    )
    assert "challenge" in table.play("check", "raise 100").commands


def test_k17_a_first_challenge_cannot_be_refused():
    table = Table(5000, 5000, 5000).play("challenge 1")
    assert table.refusal("refuse", ANN).startswith("This battle can't be refused.")
    assert (table.turn, GAME.prompt(table.state).optional) == (CAT, False)


def test_k17_an_all_in_target_may_refuse_and_the_challengers_turn_goes_on():
    table = Table(5000, 5000, 400).play("allin", "challenge 3")
    assert (table.turn, table.commands, GAME.prompt(table.state).optional) == (
        CAT,
        ["accept", "refuse"],
        True,
    )
    assert GAME.safe_move(table.public, CAT) == Move("refuse")
    assert table.refusal("fold") == "Answer the challenge first: !accept or !refuse."
    assert table.refusal("accept", ANN) == "The hand is waiting for Cat to answer a challenge."
    assert (table.play("refuse").said, table.turn, table.commands[0]) == (["Cat refuses."], ANN, "call")


def test_k17_a_target_who_was_already_challenged_may_refuse():
    table = Table(5000, 5000, 5000, 5000).play("challenge 2", *LOSE, "challenge 2")
    assert (table.turn, table.commands) == (BOB, ["accept", "refuse"])
    assert table.play("accept").turn == DAN


def test_k17_a_challengers_second_challenge_is_an_invitation_even_after_a_refused_one():
    table = Table(5000, 5000, 400).play("allin", "challenge 3", "refuse", "call", "call", "challenge 2")
    assert (table.turn, table.commands) == (BOB, ["accept", "refuse"])


def test_k17_challenges_bind_again_in_the_next_hand():
    table = Table(5000, 5000).play("challenge 2", *WIN, "challenge 1", IDLE, IDLE, "challenge 2")
    assert table.commands[-1] == "auto"


def test_k18_the_loser_folds_and_their_bet_stands():
    table = Table(5000, 5000, 5000).play("raise 300", "challenge 3", *WIN)
    assert table.said[-1] == "Ann wins the battle, and Cat folds. Ann has a free check."
    assert table.tallies == [Tally(ANN, "battles")]
    assert table.play("check", "call").said[0] == "Bob calls $250."


def test_c5_a_battle_can_end_the_challengers_turn_without_a_move():
    table = Table(5000, 50, 5000).play("call", "raise 200", "raise 600", "challenge 3", *WIN)
    assert (table.state.hands_completed, table.money) == (1, [5650, 0, 4400])


def test_k19_a_challengers_free_check_is_gone_when_the_turn_ends_and_a_call_pays_in_full():
    table = Table(5000, 5000, 5000).play("challenge 1", *WIN)
    assert table.commands[:2] == ["check", "call"]
    assert table.play("call").said == ["Cat calls $50."]
    assert table.play("raise 100").refusal("check").startswith("You can't check")


def test_k19_a_target_has_the_free_check_for_their_next_turn_even_in_a_later_cycle():
    table = Table(5000, 5000, 5000, 5000).play("call", "call", "call", "challenge 3", *LOSE, "bet 900")
    assert table.play("check").said == ["Cat uses the free check, and skips paying $900."]


def test_k19_a_free_check_does_not_outlast_the_hand():
    table = Table(5000, 5000).play("challenge 2", *LOSE)
    assert "Bob wins the battle, and Ann folds." in table.said
    assert table.refusal("check").startswith("You can't check")


def test_k20_a_free_check_is_a_full_call_even_above_the_stack():
    table = Table(100, 5000, 5000, 5000).play("raise 1000", "call", "challenge 4", *WIN, "check")
    assert table.play("raise 2000", "call").refusal("check").startswith("You can't check: it's $75 to call.")


def test_k20_after_a_further_raise_the_player_owes_only_the_increase_and_the_pot_lacks_the_rest():
    table = Table(5000, 5000, 5000, 5000).play("raise 1000", "call", "challenge 4", *WIN, "check")
    assert table.play("raise 2000", "call", "call").said[0] == "Ann calls $1,000."
    assert table.check_down().money == [10_000, 3000, 3000, 4000]


def test_k21_in_a_draw_both_fold():
    table = Table(5000, 5000, 5000, 5000).play("challenge 1", *DRAW)
    assert table.said[-1] == "The battle is a draw, so Cat and Ann both fold."
    assert table.state.hand.betting.in_hand == [BOB, DAN]


def test_k21_the_last_two_in_the_hand_split_the_pot():
    table = Table(5000, 5000).play("challenge 2", *DRAW)
    assert "Nobody in the hand is left to claim $75, so it is split: Bob $38, Ann $37." in table.said
    assert table.money == [5012, 4988]


def test_k21_only_the_pots_that_nobody_else_can_claim_are_split():
    table = Table(5000, 5000, 100).play("allin", "raise 500", "challenge 1", *DRAW)
    assert table.money == [4700, 5150, 250]


def test_k22_a_knock_out_ends_a_tournament_and_the_winner_takes_the_stack():
    table = Table(5000, 5000, 5000, hp={ANN: 1}).play("challenge 1", ATTACK, IDLE)
    assert table.said[-1] == (
        "Cat wins by a knock-out! Ann is out in 3rd place. Cat takes their stack of $4,975. "
        "Cat has a free check."
    )
    assert GAME.standings(table.state)[ANN] == Standing(3, "knocked out")
    assert (table.state.stacks, table.state.hand.betting.pot) == ([0, 4950, 9975], 75)


def test_k22_a_knocked_out_pokemon_loses_whatever_the_damage():
    table = Table(5000, 5000, 5000).play("challenge 1", EXPLODE, IDLE)
    assert table.places == [None, None, 3] and table.hp[ANN] < 130


def test_k22_an_all_in_winner_stays_all_in():
    table = Table(5000, 5000, 400, hp={ANN: 1}).play("allin", "challenge 3", "accept", IDLE, ATTACK)
    assert (table.state.stacks[CAT], table.turn) == (4975, BOB)
    assert table.play("call").money == [0, 5425, 4975]


def test_k23_a_double_knock_out_shares_the_lower_place_and_puts_both_stacks_in_the_main_pot():
    table = Table(5000, 30, 1000, 2000, hp={DAN: 1}).play("challenge 4", EXPLODE, IDLE)
    assert table.places == [None, None, 4, 4]
    assert table.play("fold").money == [4975, 3055, 0, 0]


def test_k23_if_they_were_the_last_two_in_the_hand_the_others_split_everything():
    table = Table(1000, 2001, 5000, 5000, hp={BOB: 1}).play("fold", "fold", "challenge 2", EXPLODE, IDLE)
    assert table.money == [0, 0, 6501, 6500]


def test_k23_if_they_were_the_last_two_both_are_second_and_nobody_gets_the_money():
    table = Table(5000, 5000, hp={BOB: 1}).play("challenge 2", EXPLODE, IDLE)
    assert (table.places, table.money, table.turn) == ([2, 2], [0, 0], None)
    assert (
        "A double knock-out! Ann and Bob are both out in 2nd place. Nobody wins the tournament." in table.said
    )


def test_k24_hp_carries_over_and_each_hand_gives_back_ten():
    table = Table(5000, 5000, 5000, hp={ANN: 100, BOB: 125}).play("challenge 1", *WIN)
    hurt = table.hp[ANN]
    assert hurt < 100 and table.hp[BOB:] == [125, 130]
    assert table.fold_round().hp == [hurt + 10, 130, 130]


def test_k24_a_pokemon_starts_each_battle_with_its_energy_status_and_stages_restored():
    table = Table(5000, 5000)
    first = table.play("challenge 2", IDLE, "orders Screech ~ Amnesia ~ Amnesia").state.last_battle
    assert table.play("challenge 1").state.battle.fighters == first.fighters


def test_k25_leaving_a_battle_loses_it_and_the_stack_without_a_knock_out():
    table = Table(5000, 5000, 5000).play("challenge 1", ATTACK).remove(ANN)
    assert GAME.standings(table.state)[ANN] == Standing(3, "left")
    assert (table.state.stacks, table.turn, table.commands[0]) == ([0, 4950, 9975], CAT, "check")
    assert [(player.battles, player.knock_outs) for player in table.state.players] == [(0, 0), (0, 0), (1, 0)]


def test_k25_holds_for_a_player_who_is_all_in():
    table = Table(5000, 5000, 400).play("allin", "challenge 3", "accept").remove(CAT)
    assert (table.places, table.turn) == ([None, None, 3], ANN)


def test_t8_a_battle_drops_the_targets_advance_move_and_others_come_due_after_it():
    table = Table(5000, 5000, 5000, 5000).say(ANN, "next fold").play("challenge 1").say(DAN, "next call 50")
    assert (table.play(*LOSE).said[-1], table.turn) == ("Dan calls $50.", ANN)
