from cardtable.games.betting import Betting, fold_out_of_turn, pots, split_in_order, split_rounding_up
from tests.support.betting import ANN, BOB, CAT, DAN, claims, cycle, play


def test_p1_an_all_in_claim_on_each_stake_stops_at_the_size_of_its_own():
    betting = play(cycle(30, 100, 100), "allin", "raise 80", "call")
    assert claims(betting) == [(90, (ANN, BOB, CAT)), (100, (BOB, CAT))]


def test_p1_a_stake_includes_the_ante_and_earlier_cycles():
    betting = Betting.deal_in([12, 50, 50], range(3))
    for seat in range(3):
        betting.post_ante(seat, 2)
    betting.open_cycle()
    play(betting, "bet 4", "call", "call").clear_bets()
    betting.open_cycle()
    play(betting, "allin", "raise 10", "call")
    assert betting.stakes == [12, 16, 16]
    assert claims(betting) == [(36, (ANN, BOB, CAT)), (8, (BOB, CAT))]


def test_p2_money_with_the_same_claimants_is_one_pot_and_the_main_pot_is_the_lowest():
    betting = play(cycle(200, 200, 40, 40), "bet 10", "raise 100", "call", "call", "raise 150", "call")
    assert claims(betting) == [(160, (ANN, BOB, CAT, DAN)), (220, (ANN, BOB))]


def test_p2_a_folded_stake_starts_no_pot_of_its_own():
    betting = play(cycle(100, 100, 100), "bet 10", "raise 30", "call", "fold")
    assert claims(betting) == [(70, (BOB, CAT))]


def test_p3_a_pot_with_one_claimant_returns_an_uncalled_bet():
    main, rest = pots(play(cycle(100, 30), "bet 80", "call"))
    assert (main.uncalled, rest.uncalled, rest.dollars, rest.claimants) == (False, True, 50, (ANN,))


def test_p4_a_player_who_folds_gets_nothing_back():
    betting = play(cycle(100, 100), "bet 10", "raise 30", "fold")
    assert (betting.stacks, claims(betting)) == ([90, 70], [(40, (BOB,))])


def test_p4_money_with_no_claimant_joins_the_highest_pot_that_has_one():
    betting = play(cycle(10, 20, 100), "allin", "allin", "raise 90")
    fold_out_of_turn(betting, CAT)
    assert claims(betting) == [(30, (ANN, BOB)), (90, (BOB,))]


def test_odd_dollars_go_to_the_first_winners_or_are_rounded_up():
    assert split_in_order(11, [CAT, ANN, BOB]) == {CAT: 4, ANN: 4, BOB: 3}
    assert split_rounding_up(10, [CAT, ANN, BOB]) == {CAT: 4, ANN: 4, BOB: 4}
