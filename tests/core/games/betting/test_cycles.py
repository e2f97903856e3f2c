from cardtable.games.betting import Betting, bet_offers, fold_out_of_turn, safe_bet
from cardtable.plugin import Move
from tests.support.betting import ANN, BOB, CAT, DAN, claims, cycle, play, refusal, say, words


def test_c1_turns_skip_players_who_have_folded_or_are_all_in():
    betting = play(cycle(100, 100, 10, 100), "check", "fold", "allin", "raise 20")
    assert betting.waiting == [ANN]
    play(betting, "raise 30")
    assert betting.waiting == [DAN]


def test_c1_a_player_may_fold_when_a_check_is_free():
    assert say(cycle(50, 50), ANN, "fold") == [(None, "Ann folds.")]


def test_c1_only_a_player_who_owes_nothing_may_check():
    betting = play(cycle(50, 50), "bet 10")
    assert refusal(betting, BOB, "check") == (
        "You can't check: it's $10 to call. You can !call, !fold, !raise 11 (or more) or !allin."
    )


def test_c1_an_opening_bet_is_a_raise_from_zero():
    assert say(cycle(50, 50), ANN, "raise 5") == [(None, "Ann bets $5.")]


def test_c1_a_move_out_of_turn_is_refused():
    betting = play(cycle(50, 5, 50, 50), "fold", "allin")
    assert refusal(betting, DAN, "call") == "It's not your turn: we're waiting for Cat."
    assert refusal(betting, ANN, "call") == "You're not in this hand. Wait for the next deal."
    assert refusal(betting, BOB, "fold") == "You're all in, so you have no more bets to make in this hand."


def test_c2_an_amount_is_the_total_for_the_cycle():
    betting = play(cycle(100, 100), "bet 10", "raise 20", "raise 40")
    assert (betting.stacks, betting.bets, betting.owed(BOB)) == ([60, 80], [40, 20], 20)


def test_c3_a_short_player_calls_with_all_they_have():
    betting = play(cycle(100, 30, 100), "bet 50")
    assert say(betting, BOB, "call") == [(None, "Bob calls $30 and is all in.")]
    assert (betting.price, betting.all_in) == (50, [BOB])


def test_c3_a_player_may_go_all_in_below_the_minimum_raise():
    betting = play(cycle(100, 55, doubling=True), "bet 50")
    assert say(betting, BOB, "allin") == [(None, "Bob goes all in for $55.")]


def test_c3_an_ante_or_a_blind_can_put_a_player_all_in():
    betting = Betting.deal_in([2, 30, 100, 100], range(4))
    assert (betting.post_ante(ANN, 5), betting.post_blind(BOB, 50)) == (2, 30)
    betting.open_cycle()
    assert (betting.all_in, betting.waiting, betting.price) == ([ANN, BOB], [CAT, DAN], 50)


def test_c4_even_a_short_all_in_gives_everyone_another_turn_with_all_their_options():
    betting = play(cycle(500, 500, 51, doubling=True), "bet 50", "call", "allin")
    assert betting.waiting == [ANN, BOB]
    assert say(betting, ANN, "raise 102") == [(None, "Ann raises to $102.")]


def test_c4_the_cycle_ends_when_everyone_has_had_a_turn_since_the_last_raise():
    betting = play(cycle(50, 50, 50), "check", "bet 5", "call")
    assert betting.turn == ANN
    assert play(betting, "call").turn is None


def test_c5_the_only_player_who_can_bet_gets_no_turn_when_nobody_has_bet_more():
    betting = Betting.deal_in([20, 100], range(2))
    betting.post_blind(ANN, 25)
    betting.post_blind(BOB, 50)
    betting.open_cycle()
    assert betting.turn is None


def test_c5_the_only_player_who_can_bet_must_still_answer_a_higher_bet():
    assert play(cycle(20, 100), "allin").turn == BOB


def test_c5_is_tested_again_after_a_fold_out_of_turn():
    betting = play(cycle(100, 10, 100), "bet 10", "call", "raise 50")
    fold_out_of_turn(betting, CAT)
    assert (betting.turn, betting.price) == (None, 50)


def test_c6_the_last_player_takes_the_pots_at_once():
    betting = play(cycle(50, 50, 50), "fold", "fold")
    assert (betting.turn, betting.last_player) == (None, CAT)
    betting = play(cycle(50, 50), "bet 5", "raise 20", "fold")
    assert claims(betting) == [(25, (BOB,))]


def test_t2_the_safe_move_is_check_if_that_is_allowed_else_fold():
    betting = cycle(50, 50)
    assert safe_bet(betting, ANN) == Move("check")
    assert safe_bet(play(betting, "bet 5"), BOB) == Move("fold")


def test_the_raise_buttons_are_the_minimum_half_the_pot_the_pot_and_all_in():
    betting = play(cycle(900, 900, 900, doubling=True), "bet 100", "call")
    assert [(offer.command, words(offer.label), offer.confirm) for offer in bet_offers(betting, CAT)] == [
        ("call", "Call $100", False),
        ("fold", "Fold", False),
        ("raise 200", "Raise to $200", False),
        ("raise 250", "½ pot $250", False),
        ("raise 400", "Pot $400", False),
        ("allin", "All in $900", True),
    ]
    assert bet_offers(betting, ANN) == []


def test_a_call_that_takes_everything_asks_once_more():
    offers = bet_offers(play(cycle(100, 30), "bet 50"), BOB)
    assert [(words(offer.label), offer.confirm) for offer in offers] == [
        ("Call $30 (all in)", True),
        ("Fold", False),
    ]
