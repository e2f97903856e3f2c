from cardtable.games.pokermon.battle.engine.energy import attack_cost
from tests.support.battle import UNLUCKY, bout, dummy, spent


def test_a9_an_attack_costs_by_its_bap():
    assert [attack_cost(bap) for bap in range(4, 18)] == [3, 3, 4, 5, 6, 7, 7, 8, 8, 9, 10, 10, 11, 12]


def test_a9_other_moves_cost_7():
    assert spent(bout("Growl ~ Night Shade ~ Agility").me) == 21


def test_a9_the_bap_is_unmodified_with_three_hits_for_two_to_five():
    fought = bout("Bullet Seed ~ Double Kick ~ Water Pulse", me=dummy("technician skilllink"))
    assert spent(fought.me) == 7 + 4 + 4


def test_a9_stab_saves_1():
    assert spent(bout("Surf ~ Rain Dance ~ Ember", me=dummy("", "Water")).me) == 6 + 7 + 3


def test_a9_each_consecutive_repeat_costs_4_more_than_the_last():
    assert spent(bout("Surf ~ Surf ~ Surf").me) == 7 + 11 + 15
    assert spent(bout("Surf ~ Pound ~ Surf").me) == 7 + 3 + 7


def test_a9_a_miss_is_paid_for_and_a_lost_move_is_not():
    assert spent(bout("Slam ~ Pound ~ Scratch", dice=UNLUCKY).me) == 6 + 3 + 3
    assert spent(bout("Surf ~ Surf ~ Surf", me=dummy(status="slp", moves_to_lose=2)).me) == 7


def test_a9_a_pokemon_at_0_energy_is_knocked_out():
    fought = bout("Surf ~ Surf ~ Surf", me=dummy(energy=18))
    assert (fought.outcome, fought.dealt, fought.me.hp) == ("koed", [9, 9], 0)
    assert "Me runs out of energy" in fought.text
