import pytest

from cardtable.games.poker.cards import JOKERS, faces
from cardtable.plugin import Tally
from tests.support.pokermon import ANN, BOB, CAT, DAN, GAME, Table, begin, words


def test_k6_the_old_dealer_pays_the_next_big_blind():
    table = Table(5000, 5000, 5000, 5000).fold_round()
    assert table.said[-1] == "Hand 2. Dan deals. Blinds: Bob $25, Cat $50."


def test_k6_the_big_blind_moves_to_the_next_player_still_in():
    table = Table(5000, 5000, 100, 5000).play("allin", "fold", "call", "fold")
    assert table.said[-1] == "Hand 2. Ann deals. Blinds: Bob $25, Dan $50."


def test_k6_nobody_pays_the_big_blind_twice_when_two_are_left():
    table = Table(5000, 5000, 100).play("allin", "call", "fold")
    assert table.said[-1] == "Hand 2. Bob deals. Blinds: Bob $25, Ann $50."


def test_k7_all_cards_are_drawn_at_the_start_and_two_go_to_each_player_in_private():
    step, chance = begin(5)
    hand, drawn = step.state.hand, chance.deals.drawn
    assert len({*hand.board, *(card for cards in hand.hole for card in cards)}) == 15
    told = {
        event.audience: event.phrase.facts["cards"] for event in step.events if "cards" in event.phrase.facts
    }
    assert told == {seat: faces(hand.hole[seat]) for seat in range(5)}
    assert GAME.view(step.state, BOB).hand.hole == ((), hand.hole[BOB], (), (), ())
    assert GAME.view(step.state, BOB).hand.board == ()
    table = Table(5000, 5000).play("call", "check")
    drawn = table.chance.deals.drawn
    assert table.play("check", "check", "check", "check").chance.deals.drawn == drawn


def test_k8_there_are_four_cycles():
    table = Table(5000, 5000)
    assert [table.play("call", "call").said[1] for _ in range(4)] == [
        "Flop: 2♣ 3♦ 7♣",
        "Turn: 2♣ 3♦ 7♣ 8♦",
        "River: 2♣ 3♦ 7♣ 8♦ 4♠",
        "Showdown: 2♣ 3♦ 7♣ 8♦ 4♠",
    ]


def test_k8_the_price_is_a_full_big_blind_even_if_its_payer_is_short():
    assert Table(5000, 30, 5000).play("call").said == ["Cat calls $50."]


def test_k8_the_blind_payers_still_get_their_turn():
    table = Table(5000, 5000, 5000).play("call", "call")
    assert (table.turn, table.commands[:3]) == (BOB, ["check", "fold", "raise 100"])


def test_k9_later_cycles_open_with_the_small_blind_or_the_next_who_can_bet():
    assert Table(5000, 5000, 5000).play("call", "call", "check").turn == ANN
    assert Table(5000, 5000, 5000).play("call", "fold", "check").turn == BOB
    assert Table(50, 5000, 5000).play("call", "call", "check").turn == BOB


def test_k9_with_two_players_later_cycles_open_with_the_big_blind():
    assert Table(5000, 5000).play("call", "check").turn == BOB


def test_k10_a_raise_must_reach_twice_the_bet_and_the_big_blind():
    table = Table(5000, 5000, 5000).play("raise 300")
    assert table.refusal("raise 599").startswith(
        "$599 is below the minimum: a raise must make your total $600"
    )
    table.play("raise 600", "fold", "call")
    assert table.refusal("bet 49").startswith("$49 is below the minimum bet of $50.")


def test_k10_a_smaller_raise_is_allowed_all_in():
    assert Table(301, 5000, 5000).play("raise 300", "raise 301").said == ["Ann goes all in for $301."]


def test_k11_a_showdown_names_each_hand_and_says_who_won_which_pot_and_why():
    table = Table(100, 300, 500, 900, hole="5s 6h, As 8h, Ks 8s, Qs Qh", board="2c 3d 7c 8d 4s")
    table.play("allin", "allin", "call", "call")
    assert table.said[1:11] == [
        "Showdown: 2♣ 3♦ 7♣ 8♦ 4♠",
        "Ann shows 5♠ 6♥: a straight to the eight.",
        "Bob shows A♠ 8♥: a pair of eights.",
        "Cat shows K♠ 8♠: a pair of eights.",
        "Dan shows Q♠ Q♥: a pair of queens.",
        "Ann wins the main pot, $400: a straight to the eight beats a pair of queens.",
        "Dan wins side pot 1, $600: a pair of queens beats a pair of eights.",
        "Dan wins side pot 2, $400: a pair of queens beats a pair of eights.",
        "Dan gets back $400 that nobody called.",
        "Bob has no money left, and is out in 4th place.",
    ]
    assert table.tallies == [Tally(ANN, "pot", 400, best=True), Tally(DAN, "pot", 1000, best=True)]


@pytest.mark.parametrize(
    ("hole", "board", "why"),
    [
        ("As 6h, 7h 3c", "2h Ks 4d Kd 9c", "a pair of kings, and the ace kicker decides"),
        ("Qh 3c, Th 3d", "Ah 9h 7h 2h Kc", "a flush (ace high), and the queen in it decides"),
        (
            "Js Jh, 9s 9h",
            "Ah Ad Ac 2h 5c",
            "a full house (aces over jacks) beats a full house (aces over nines)",
        ),
        ("Js 3c, Qd 2d", "5h 2h Ad 3d 5c", "two pair (fives and threes) beats two pair (fives and twos)"),
        ("2s 2h, As Jk", "4c 7d 9c Jd Kh", "a pair of twos is natural, so it beats a wild pair of aces"),
        ("Jk Ks, 9s 8s", "Ts Js Qs 2d 3h", "a wild royal flush beats a straight flush to the queen"),
    ],
)
def test_k11_a_showdown_names_what_decided_it(hole, board, why):
    assert f"Ann wins the pot, $100: {why}." in Table(500, 500, hole=hole, board=board).check_down().said


def test_k12_a_tie_splits_the_pot_and_odd_dollars_go_from_the_small_blind():
    table = Table(5000, 5000, 5000, hole="2s 3h, 2h 3s, 2d 3c", board="As Ks Qd Jc Th")
    table.play("call", "fold", "check").check_down()
    assert "A tie with a straight to the ace splits the pot, $125: Bob $63, Cat $62." in table.said
    assert table.money == [4975, 5013, 5012]


def test_k13_those_who_go_out_together_are_placed_by_their_opening_stacks():
    table = Table(5000, 200, 300, 100).play("allin", "call", "call", "call")
    assert table.places == [1, 3, 2, 4]


def test_k13_equal_stacks_share_the_lower_place():
    table = Table(5000, 300, 300, 100).play("allin", "call", "call", "call")
    assert table.places == [1, 3, 3, 4]


def test_k14_two_jokers_join_the_deck_only_on_request():
    def jokers_dealt(**options):
        hands = [begin(9, seed=bytes([n]), **options)[0].state.hand for n in range(10)]
        return {card for hand in hands for cards in (*hand.hole, hand.board) for card in cards if card > 51}

    assert (jokers_dealt(), jokers_dealt(jokers=True)) == (set(), set(JOKERS))


def test_c6_a_win_by_folds_shows_no_card_not_even_in_the_history():
    table = Table(5000, 5000).play("call", "check", "bet 4000", "fold")
    assert table.said[1:3] == [
        "Bob is the last one in, and takes $4,100.",
        "Stacks: Ann $4,950 (Snorlax 130/130) · Bob $5,050 (Snorlax 130/130)",
    ]
    assert words(table.step.recaps) == "Hand 1\nBoard: 2♣ 3♦ 7♣\nBob is the last one in, and takes $4,100."
    assert table.tallies == [Tally(BOB, "pot", 100, best=True)]


def test_blinds_that_take_every_stack_play_the_tournament_out():
    step, _ = begin(2, stack=50, blinds="50/50")
    assert (GAME.prompt(step.state), sorted(step.state.stacks)) == (None, [0, 100])


def test_t3_only_a_new_question_has_a_new_number():
    table = Table(5000, 5000, 5000, 5000)
    number = GAME.prompt(table.state).number
    assert GAME.prompt(table.say(ANN, "next fold").remove(DAN).state).number == number
    assert (table.turn, GAME.prompt(table.play("challenge 2").state).number) == (CAT, number + 1)
