import pytest

from cardtable.games.betting import advance_offers
from tests.support.betting import ANN, BOB, CAT, DAN, cycle, play, refusal, say


def test_t8_advance_moves_are_made_when_their_turns_come():
    betting = play(cycle(50, 50, 50, 50), "bet 10")
    assert say(betting, CAT, "next call 10") == [
        (CAT, "You will call $10 on your turn, unless the price changes first.")
    ]
    say(betting, DAN, "next check/fold")
    assert say(betting, BOB, "call") == [
        (None, "Bob calls $10."),
        (None, "Cat calls $10."),
        (None, "Dan folds."),
    ]


@pytest.mark.parametrize(
    "typed", ["check/fold", "check / fold", "Check or fold", "checkfold", "check", "call"]
)
def test_t8_check_fold_checks_when_that_is_free(typed):
    betting = cycle(50, 50, 50)
    say(betting, BOB, f"next {typed}")
    assert say(betting, ANN, "check") == [(None, "Ann checks."), (None, "Bob checks.")]


def test_t8_next_fold_folds_even_when_a_check_is_free():
    betting = cycle(50, 50, 50)
    say(betting, BOB, "next fold")
    assert say(betting, ANN, "check")[1] == (None, "Bob folds.")


def test_t8_an_advance_move_is_dropped_when_the_price_changes():
    betting = cycle(50, 50)
    say(betting, BOB, "next fold")
    assert say(betting, ANN, "bet 5") == [
        (None, "Ann bets $5."),
        (BOB, "The price changed, so I dropped the move you set in advance."),
    ]
    assert betting.turn == BOB


def test_t8_an_advance_move_is_dropped_when_the_cycle_ends():
    betting = cycle(50, 50)
    say(betting, BOB, "next fold")
    play(betting, "fold")
    assert (betting.advances, betting.in_hand) == ({}, [BOB])


def test_t8_an_advance_move_is_private():
    betting = cycle(50, 50, 50)
    before = betting.copy()
    say(betting, CAT, "next fold")
    assert betting.seen_by(None) == betting.seen_by(ANN) == before
    assert betting.seen_by(CAT).advances == {CAT: "fold"}


def test_t8_an_advance_move_can_be_taken_back():
    betting = cycle(50, 50)
    say(betting, BOB, "next fold")
    say(betting, BOB, "next cancel")
    assert play(betting, "check").turn == BOB


def test_t8_an_advance_move_is_made_at_once_if_the_turn_has_come():
    assert say(cycle(50, 50), ANN, "next check/fold") == [(None, "Ann checks.")]


@pytest.mark.parametrize(
    ("seat", "line", "answer"),
    [
        (CAT, "next call 5", "The price is $10, not $5. !call pays $10."),
        (CAT, "next call", "Name the price that you will call: !next call 10."),
        (CAT, "next raise 20", "In advance you can set !next fold, "),
        (ANN, "next fold", "You've had your turn at this price."),
    ],
)
def test_t8_an_unclear_advance_move_is_refused(seat, line, answer):
    assert refusal(play(cycle(50, 50, 50), "bet 10"), seat, line).startswith(answer)


def test_next_check_against_a_bet_points_to_check_fold():
    assert "next check/fold" in refusal(play(cycle(50, 50, 50), "bet 10"), CAT, "next check")


def test_call_any_may_be_set_after_ones_turn_and_outlasts_raises():
    betting = play(cycle(50, 50, 50), "bet 5")
    say(betting, ANN, "next call any")
    assert say(betting, BOB, "raise 10") == [(None, "Bob raises to $10.")]
    assert say(betting, CAT, "raise 20")[-1] == (None, "Ann calls $15.")
    assert say(betting, BOB, "raise 30") and say(betting, CAT, "call")[-1] == (None, "Ann calls $10.")
    assert not betting.advances


def test_the_move_that_is_set_is_the_ticked_one():
    betting = play(cycle(50, 50, 50), "bet 10")
    say(betting, CAT, "next call 10")
    offers = [(offer.command, offer.chosen) for offer in advance_offers(betting, CAT)]
    assert offers == [("next check/fold", False), ("next cancel", True), ("next call any", False)]
    assert not advance_offers(betting, BOB)
