import pytest

from tests.support.battle import CRITICAL, bout, dummy, real


def test_a7_modest_charizard_flamethrower_on_venusaur_deals_20():
    assert bout("Flamethrower", me=real("charizard", "modest"), foe=real("venusaur")).dealt == [20]


def test_a7_adamant_garchomp_at_plus_2_critical_earthquake_on_heatran_deals_47():
    fought = bout(
        "Swords Dance ~ Earthquake", me=real("garchomp", "adamant"), foe=real("heatran"), dice=CRITICAL
    )
    assert fought.dealt == [47]


def test_a7_burned_lucario_at_minus_1_close_combat_on_gyarados_deals_7():
    # Inner Focus keeps Intimidate off, so the stage is set by hand.
    lucario = real("lucario", status="brn", stages={"atk": -1})
    assert bout("Close Combat", me=lucario, foe=real("gyarados")).dealt == [7]


def test_a7_cloyster_five_hits_of_icicle_spear_on_garchomp_deals_41():
    assert bout("Icicle Spear", me=real("cloyster"), foe=real("garchomp")).dealt == [41]


def test_a7_bap_is_a_tenth_of_the_power_rounded_up_and_at_least_4():
    assert bout("Air Slash ~ Poison Sting ~ Surf").dealt == [8, 4, 9]


def test_a7_a_multi_hit_move_has_no_floor_and_is_multiplied_by_its_hits():
    assert bout("Double Kick ~ Fury Attack ~ Fury Attack", dice={20: [7, 18]}).dealt == [6, 4, 10]


def test_a7_the_floor_comes_first_then_multipliers_then_additions():
    fought = bout(
        "Splash ~ Bubble ~ Clamp", "Rain Dance ~ Reflect", me=dummy("technician"), foe=dummy("sturdy")
    )
    assert fought.dealt == [4 * 1.5 + 3 - 1, 4 * 1.5 / 2 + 3 - 1]


@pytest.mark.parametrize(
    ("types", "damage"),
    [(("Grass", "Bug"), 34), (("Grass",), 23), (("Normal",), 15), (("Water",), 10), (("Water", "Rock"), 7),
     (("Grass", "Bug", "Ice"), 51), (("Water", "Rock", "Fire"), 5)],
)  # fmt: skip
def test_a7_type_multiplies_the_sum_which_is_rounded_half_up(types, damage):
    assert bout("Blast Burn", foe=dummy("", *types)).dealt == [damage]


def test_a7_stab_adds_3():
    assert bout("Surf ~ Ember", me=dummy("", "Water")).dealt == [12, 4]


def test_a7_damage_is_at_least_1_or_0_against_an_immunity():
    assert bout("Pound", foe=dummy(stages={"def": 6})).dealt == [1]
    assert bout("Pound ~ Seismic Toss", foe=dummy("", "Ghost")).foe.hp == 110


def test_a7_stages_add_2_each_after_the_type():
    fought = bout("Surf", me=dummy(stages={"spa": 3}), foe=dummy("", "Fire", stages={"spd": 1}))
    assert fought.dealt == [18]


def test_a7_a_critical_hit_adds_3_and_ignores_only_stages_that_hurt():
    def critical(attack, defence):
        return bout(
            "Pound", me=dummy(stages={"atk": attack}), foe=dummy(stages={"def": defence}), dice=CRITICAL
        ).dealt

    assert [critical(0, 0), critical(-2, 2), critical(1, -1)] == [[7], [7], [11]]


def test_a7_a_critical_hit_is_1_in_16_or_1_in_8_for_a_high_ratio():
    assert bout("Pound ~ Pound ~ Slash", dice={16: [1, 2], 8: 1}).dealt == [7, 4, 10]


def test_a7_a_burn_takes_3_from_physical_moves_only():
    assert bout("Strength ~ Surf", me=dummy(status="brn")).dealt == [5, 9]
