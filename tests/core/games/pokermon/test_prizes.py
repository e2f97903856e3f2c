import pytest

from cardtable.games.pokermon.trainers.prizes import Prize
from tests.support.pokermon import ANN, ATTACK, BOB, CAT, DAN, EXPLODE, IDLE, Table


def prizes(table):
    paid = {award.seat: Prize(**award.prize) for award in table.awards}
    assert len(paid) == len(table.awards)
    return paid


def counters(table):
    return {seat: (prize.cc, prize.uc) for seat, prize in prizes(table).items()}


def test_k26_a_prize_is_paid_once_at_the_moment_its_player_is_done():
    table = Table(5000, 5000, 100).play("allin", "call", "fold")
    assert counters(table) == {CAT: (2, 0)}
    assert counters(table.remove(BOB)) == {CAT: (2, 0), BOB: (0, 0), ANN: (20, 10), None: (0, 5)}
    assert table.finish(early=True).step.awards == ()


def test_k27_each_battle_pays_its_trainers_and_a_knock_out_is_counted():
    table = Table(5000, 5000).play("challenge 2", IDLE, IDLE, "challenge 1", IDLE, ATTACK)
    table.play("challenge 2", EXPLODE, "orders Protect ~ Amnesia ~ Amnesia")
    assert prizes(table)[BOB] == Prize(cc=23, uc=10, species="snorlax", place=1, battles=3, knock_outs=1)
    assert prizes(table)[ANN] == Prize(cc=5, species="snorlax", place=2, battles=3)


@pytest.mark.parametrize(
    ("stacks", "paid"),
    [
        ((900, 500, 400, 300, 200), [(20, 10), (15, 5), (10, 0), (5, 0), (2, 0)]),
        ((900, 500, 400, 300), [(20, 10), (15, 5), (10, 0), (2, 0)]),
        ((900, 500, 400), [(20, 10), (15, 5), (2, 0)]),
        ((900, 500), [(20, 10), (2, 0)]),
    ],
)
def test_k29_places_pay_and_the_last_gets_2_cc(stacks, paid):
    table = Table(*stacks).play(*["allin"] * len(stacks))
    assert [counters(table)[seat] for seat in range(len(stacks))] == paid


def test_k29_a_shared_second_place_is_not_last():
    table = Table(5000, 5000, hp={BOB: 1}).play("challenge 2", EXPLODE, IDLE)
    assert counters(table) == {ANN: (16, 5), BOB: (16, 5), None: (0, 6)}


def test_k30_the_referee_gets_5_uc_one_for_every_three_hands_and_one_for_each_battle():
    table = Table(5000, 5000).play("challenge 2", IDLE, IDLE, *["fold"] * 7).remove(BOB)
    assert counters(table)[None] == (0, 5 + 9 // 3 + 1)


def test_k30_the_flat_5_uc_need_a_normal_end():
    assert counters(Table(5000, 5000).play(*["fold"] * 3).finish(early=True))[None] == (0, 1)
    deserted = Table(5000, 5000, 5000, 5000, computers=(CAT, DAN)).remove(ANN).remove(BOB)
    assert counters(deserted.finish(early=False))[None] == (0, 0)


def test_k30_one_person_among_computers_earns_only_for_battles():
    table = Table(900, 500, computers=(BOB,)).play("challenge 2", IDLE, IDLE).remove(BOB)
    assert counters(table) == {ANN: (1, 0), None: (0, 1)}


def test_k30_computer_players_earn_nothing():
    assert counters(Table(900, 500, computers=(ANN,)).play("allin", "call")).keys() == {BOB, None}


def test_k30_leavers_and_those_playing_at_an_early_end_get_only_their_battles():
    table = Table(5000, 5000, 5000).play("challenge 1", IDLE, IDLE).remove(ANN).finish(early=True)
    assert counters(table) == {ANN: (1, 0), BOB: (0, 0), CAT: (1, 0), None: (0, 1)}


def test_k30_a_leaver_who_then_goes_broke_gets_no_place_prize():
    table = Table(5000, 5000, 100).play("allin").remove(CAT).play("call", "fold")
    assert counters(table) == {CAT: (0, 0)}
