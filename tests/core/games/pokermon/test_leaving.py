from cardtable.plugin import Standing
from tests.support.pokermon import ANN, ATTACK, BOB, CAT, DAN, GAME, IDLE, Table


def test_t4_a_leaver_folds_takes_the_lowest_place_and_leaves_their_stake():
    table = Table(5000, 5000, 5000).play("raise 300").remove(CAT)
    assert (table.said, table.turn) == (["Cat is out in 3rd place, and their $4,700 leaves play."], ANN)
    assert table.play("fold").money == [4975, 5325, 0]
    assert table.refusal("call", CAT) == "You're out of this tournament."


def test_t4_the_last_player_wins_when_the_other_leaves():
    table = Table(5000, 5000).remove(BOB)
    assert GAME.standings(table.state) == [Standing(1, "won"), Standing(2, "left")]


def test_t4_an_all_in_leaver_refuses_challenges_plays_the_hand_out_and_then_goes():
    table = Table(300, 5000, 5000).play("call", "allin").remove(ANN)
    assert table.places == [None, None, None]
    assert (table.play("challenge 1").said[-1], table.turn) == ("Ann refuses.", BOB)
    table.check_down()
    assert (GAME.standings(table.state)[ANN], table.money) == (Standing(3, "left"), [0, 4700, 4700])


def test_t4_an_all_in_leaver_stays_if_the_hand_wins_them_the_game():
    table = Table(500, 500).play("allin").remove(ANN).play("call")
    assert GAME.standings(table.state) == [Standing(1, "won"), Standing(2, "broke")]


def test_t4_leaving_calls_off_a_challenge_that_was_not_yet_accepted():
    table = Table(5000, 5000, 400).play("allin", "challenge 3")
    assert (table.remove(ANN).said[0], table.turn, table.state.stacks[CAT]) == (
        "The challenge is off.",
        BOB,
        0,
    )
    table = Table(5000, 5000, 400).play("allin", "challenge 3")
    assert (table.remove(CAT).turn, table.commands[0]) == (ANN, "call")


def test_t4_a_battle_goes_on_when_everyone_else_leaves():
    table = Table(5000, 5000, 5000, 5000).play("challenge 1").remove(BOB).remove(DAN)
    assert table.play(ATTACK, IDLE).money == [4975, 0, 5075, 0]


def test_t6_the_computer_players_who_are_left_are_ranked_by_stack():
    table = Table(900, 1000, 5000, computers=(ANN, BOB)).remove(CAT).finish(early=False)
    assert GAME.standings(table.state) == [Standing(2, "ranked"), Standing(1, "ranked"), Standing(3, "left")]


def test_t6_no_hand_is_dealt_once_the_last_person_is_out():
    table = Table(900, 1000, 500, computers=(ANN, BOB)).play("allin", "call", "fold")
    assert (table.places, table.state.hand_number) == ([1, 2, 3], 1)


def test_t7_an_early_end_returns_the_stakes_and_ranks_by_stack():
    table = Table(3000, 3000, 5000, 900).play(
        "raise 800", "challenge 3", ATTACK, IDLE, "check", "challenge 2"
    )
    table.finish(early=True)
    assert (table.money, table.places, table.turn) == ([3000, 3000, 5000, 900], [2, 2, 1, 4], None)
