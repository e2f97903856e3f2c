import pytest

from cardtable.games.holdem.chances import chances
from cardtable.games.poker.cards import read_cards
from tests.support.holdem import HOLDEM, OMAHA, Table

OMAHA_DEAL = "Ah Kc Qc Jd 9s 9d 4c 3s 2h 5h 7h 9h Ts"


def test_with_two_players_the_button_is_the_small_blind_and_acts_first_only_before_the_flop():
    table = Table(2)
    assert "Ann has the button. Blinds: Ann $25, Bob $50." in table.news
    assert table.asked == ["Ann"]
    assert table.play("Ann call, Bob check").asked == ["Bob"]


def test_nobody_pays_the_big_blind_twice_running_when_a_player_goes():
    assert Table(3).play("Cy leaves, Ann fold").dealt_in == ["Bob", "Ann"]


def test_a_raise_adds_at_least_the_largest_raise_of_the_cycle():
    table = Table(3).play("Cy raise 200")
    assert "$350 or more" in table.refusal("Ann raise 349")
    assert table.play("Ann raise 350, Bob fold, Cy call").commands()[2] == "bet 50"


def test_a_short_all_in_does_not_let_the_raiser_raise_again():
    table = Table(3, "cash", buy_ins=[200, 45, 200]).play("Cy raise 40, Ann call, Bob allin")
    assert table.commands() == ["call", "fold"]
    assert "less than a full raise" in table.refusal("Cy allin")


def test_short_all_ins_can_add_up_to_a_full_raise():
    table = Table(4, "cash", buy_ins=[78, 200, 200, 60]).play("Cy raise 40, Dee allin, Ann allin, Bob call")
    assert "raise 116" in table.commands()


def test_the_big_blind_pays_the_ante_into_the_main_pot():
    table = Table(3, "cash ante=10", buy_ins=[40, 200, 200]).play("Cy raise 100, Ann call, Bob call")
    table.play("Bob check, Cy check, Bob check, Cy check, Bob check, Cy check")
    assert "Ann wins the main pot, $130" in table.news
    assert table.nets == [90, 10, -100]


def test_the_pot_limit_leaves_out_the_ante_only_before_the_flop():
    table = Table(2, "ante=50", game=OMAHA, deals=[OMAHA_DEAL])
    assert table.commands() == ["call", "fold", "raise 100", "raise 150"]
    assert "above the pot limit. The most is $150" in table.refusal("Ann allin")
    assert table.play("Ann call, Bob check").commands()[-1] == "bet 150"


def test_an_omaha_hand_uses_exactly_two_of_its_own_cards():
    table = Table(2, game=OMAHA, deals=[OMAHA_DEAL] * 2).play("Ann call, Bob check")
    table.play(", ".join(["Bob check, Ann check"] * 3))
    assert "Ann shows A♥ K♣ Q♣ J♦: ace high" in table.news
    assert "Bob wins the pot, $100: three of a kind (nines)" in table.news


def test_odd_dollars_go_one_each_from_after_the_button():
    table = Table(4, "cash blinds=2/3", deals=["2s 3s 2h 3h 2d 3d 2c 3c As Ks Qs Js Ts"])
    table.play("Cy call, Dee call, Ann fold, Bob check").play(
        ", ".join(["Bob check, Cy check, Dee check"] * 3)
    )
    assert table.nets == [-2, 1, 1, 0]


def test_hands_are_turned_up_with_their_chances_when_all_ins_end_the_betting():
    table = Table(2).play("Ann call, Bob check, Bob check, Ann check, Bob allin, Ann call")
    first, second = table.news.splitlines()[1:3]
    assert first == "Cards up, with chances on 2♣ 3♦ 7♣ 8♦: Bob K♠ K♥ 5% · Ann A♠ A♥ 95%"
    assert second.startswith("Showdown")


def test_an_all_in_on_the_river_needs_no_chances():
    table = Table(2).play("Ann call, Bob check, Bob check, Ann check, Bob check, Ann check")
    assert "Cards up" not in table.play("Bob allin, Ann call").news


def test_chances_before_the_flop_are_near_the_known_ones():
    cards = read_cards(["As", "Ah", "Kd", "Kc"])
    assert chances(HOLDEM.variant, [cards[:2], cards[2:]], ())[0] == pytest.approx(0.8126, abs=0.03)


def test_hidden_cards_may_be_shown_until_the_next_hand_ends():
    table = Table(3)
    assert "once the hand has ended" in table.refusal("Cy show")
    table.fold_round()
    assert [offer.command for event in table.steps[-1].events for offer in event.offers] == ["show 1"]
    assert table.play("Cy show").news == "Cy shows Q♠ Q♥ from hand 1."
    assert "Everyone has seen" in table.refusal("Cy show")
    assert "Only the cards of hand 2" in table.fold_round().refusal("Bob show 1")


def test_call_any_lasts_through_raises_but_not_into_the_next_cycle():
    table = Table(3).play("Ann next call any, Cy raise 100, Bob raise 300, Cy raise 900")
    assert table.news.endswith("Ann calls $800.")
    assert table.play("Bob call").asked == ["Ann"]


def test_the_live_message_of_nine_players_is_compact():
    table = Table(9, "ante=50").play(
        "Cy raise 1200, Dee call, Eve call, Flo call, Gus call, Hal call, Ida call"
    )
    assert len(table.words([HOLDEM.describe_table(table.public)[0], HOLDEM.ask(table.public)])) < 450
