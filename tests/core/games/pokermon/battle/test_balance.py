"""The rules that keep one move, or being hurt, from deciding a battle."""

from collections import Counter
from dataclasses import replace

import pytest

from cardtable.games.pokermon.battle import (
    best_moves,
    computer_orders,
    fight,
    fresh,
    read_orders,
    suggested_orders,
    well_supported,
)
from cardtable.plugin import Stream
from tests.support.battle import UNLUCKY, bout, dummy, moves, outcomes, real, refusal, spent

CHANCE = Stream(b"balance", "battles")


def test_a12_a_blow_counts_in_full_when_its_target_hangs_on():
    fought = bout("Endure ~ Strength ~ Strength", "Surf ~ Surf ~ Surf", me=dummy(hp=2))
    assert (fought.me.hp, fought.me.score, fought.foe.score, fought.outcome) == (1, 16, 27, "lose")
    assert bout("False Swipe", foe=dummy(hp=2)).me.score == 4


def test_what_is_left_of_the_blow_that_breaks_a_substitute_scores_but_takes_no_hp():
    fought = bout("Substitute 15", "Surf ~ Surf")
    assert (fought.me.hp, fought.foe.score) == (95, 3)


def test_endure_is_refused_for_one_battle_after_it_was_used():
    def after(fighter, orders):
        return fight((fighter, foe), (orders, "Growl ~ Growl ~ Growl"), CHANCE).after[0]

    foe = fresh("eevee")
    tired = after(fresh("snorlax"), "Endure ~ Amnesia ~ Amnesia")
    for orders in ("Amnesia ~ Endure ~ Amnesia", "Amnesia x3; if action 2 then Endure"):
        answer = refusal(read_orders, orders, tired, foe, challenger=True)
        assert answer.startswith("Snorlax used Endure in its last battle")
    assert "Endure" not in suggested_orders(replace(tired, hp=5), foe)
    assert not after(tired, "Amnesia ~ Amnesia ~ Amnesia; if my hp < 1 then Protect").endured
    assert not after(fresh("snorlax"), "Amnesia ~ Amnesia ~ Amnesia; if my hp < 1 then Endure").endured


def test_endure_cannot_be_borrowed():
    assert outcomes(bout("Copycat", "Endure").me)[0] == "failed"


def test_endeavor_deals_half_the_lead_and_costs_by_its_damage():
    fought = bout("Endeavor ~ Splash ~ Endeavor", me=dummy(hp=19))
    assert (fought.dealt, spent(fought.me)) == ([45, 23], 36 + 7 + 21)
    assert outcomes(bout("Endeavor", me=dummy(hp=109)).me)[0] == "failed"


@pytest.mark.parametrize("orders", ["Endure ~ Endeavor ~ Endeavor", "Endeavor ~ Endure ~ Endeavor"])
def test_endeavor_works_only_once_in_a_round_with_endure(orders):
    assert bout(orders, me=dummy(hp=10)).dealt == [50]


def test_final_gambit_deals_its_users_hp_up_to_30():
    fought = [bout("Final Gambit", me=dummy(hp=hp)) for hp in (12, 100)]
    assert [(one.dealt, one.outcome) for one in fought] == [([12], "koed"), ([30], "koed")]


def test_destiny_bond_costs_15_lasts_the_round_and_deals_30():
    fought = bout("Destiny Bond ~ Splash", "Splash ~ Surf", me=dummy(hp=5))
    assert (fought.outcome, fought.foe.hp, spent(fought.me)) == ("koed", 80, 15 + 7)
    assert bout("Destiny Bond", "Surf", me=dummy(hp=5), foe=dummy(hp=30)).outcome == "double_ko"


@pytest.mark.parametrize("move", ["Fissure", "Guillotine", "Horn Drill", "Sheer Cold"])
def test_no_guard_does_not_help_fissure_and_the_like_and_sturdy_takes_10_off(move):
    assert bout(move, me=dummy("noguard")).dealt == bout(move, foe=dummy("noguard")).dealt == []
    assert bout(move, foe=dummy("sturdy"), dice={100: 30}).dealt == [15]
    assert bout("Zap Cannon", me=dummy("noguard"), dice=UNLUCKY).dealt == [12]


def test_ice_types_are_immune_to_sheer_cold():
    assert outcomes(bout("Sheer Cold", foe=dummy("", "Ice"), dice={100: 1}).me)[0] == "blocked"


def test_flail_never_passes_an_ordinary_strong_attack():
    assert [bout("Flail", me=dummy(hp=hp)).dealt for hp in (110, 30, 1)] == [[4], [8], [10]]


def test_shares_of_full_hp_are_brought_into_scale():
    assert bout("High Jump Kick ~ Splash ~ High Jump Kick", "Protect ~ Splash ~ Protect").me.hp == 110 - 2 * 7
    assert bout("Steel Beam ~ Steel Beam").me.hp == 110 - 2 * 7
    assert bout("Struggle").me.hp == 110 - 4
    assert bout("Pound", "Spiky Shield").me.hp == 110 - 2
    assert bout("Pound", foe=dummy("aftermath", hp=1)).me.hp == 110 - 4


def test_bide_and_metal_burst_are_capped():
    blows = "Hyper Beam ~ Hyper Beam ~ Hyper Beam"
    strong = dummy(stats={"spa": 10})
    assert bout("Bide", blows, foe=strong).dealt == [50]
    assert bout("Metal Burst", blows, me=dummy(stats={"spe": 1}), foe=strong).dealt == [25]


def test_imprison_stops_one_move():
    assert outcomes(bout("Imprison", "Surf ~ Surf ~ Strength").foe) == ["lost", "hit", "hit"]


def test_a_computer_challenger_guards_against_a_hurt_targets_endeavor():
    ours, theirs = fresh("snorlax"), replace(fresh("kangaskhan"), hp=10)
    orders = computer_orders(ours, theirs, CHANCE), "Endure ~ Endeavor ~ Endeavor"
    assert fight((ours, theirs), orders, CHANCE).scores[1] == 0


def test_a_ghost_cannot_be_made_to_curse_itself_to_a_knock_out():
    assert bout("Curse ~ Curse", me=dummy("", "Ghost")).me.hp == 55


def test_a_target_at_10_hp_wins_less_often_than_at_full_hp():
    chance, wins = Stream(b"balance", "hurt"), Counter()
    for _ in range(30):
        challenger, rested = (fresh(chance.choice(well_supported()).id) for _ in range(2))
        for target in (rested, replace(rested, hp=10)):
            opening = computer_orders(challenger, target, chance)
            answer = computer_orders(target, challenger, chance, against=opening)
            wins[target.hp == 10] += fight((challenger, target), (opening, answer), chance).outcome == "lose"
    assert 2 * wins[True] < wins[False]


def test_the_computer_never_cancels_its_own_endure():
    chance, endured = Stream(b"balance", "endure"), 0
    for _ in range(20):
        ours, theirs = (fresh(chance.choice(well_supported()).id) for _ in range(2))
        orders = computer_orders(replace(ours, hp=15), theirs, chance)
        endured += "Endure" in orders
        assert not ("Endure" in orders and ";" in orders)
    assert endured > 15


@pytest.mark.parametrize(
    ("species", "move"),
    [("tinkaton", "Gigaton Hammer"), ("ursalunabloodmoon", "Blood Moon"), ("pawmot", "Double Shock")],
)
def test_advice_never_repeats_a_move_that_fails_on_a_repeat(species, move):
    ours, theirs = fresh(species), fresh("togekiss")
    assert move in [pick.name for pick in best_moves(ours, theirs)]
    for orders in (suggested_orders(ours, theirs), computer_orders(ours, theirs, CHANCE)):
        fought = bout(orders, me=real(species), foe=real("togekiss"))
        assert move in moves(fought.me) and "failed" not in outcomes(fought.me)


def test_advice_goes_by_the_real_accuracy():
    # By the move's own 80%, Cross Chop would not be worth it. With No Guard it never misses.
    assert "Cross Chop" in suggested_orders(fresh("machamp"), fresh("persian"))
