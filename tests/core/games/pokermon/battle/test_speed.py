from fractions import Fraction

from tests.support.battle import bout, dummy


def test_a6_higher_priority_moves_first_and_then_higher_speed():
    assert bout("Pound ~ Pound ~ Quick Attack", "Pound ~ Quick Attack ~ Extreme Speed").first == [
        "me",
        "foe",
        "foe",
    ]


def test_a6_a_coin_settles_a_tie():
    fought = bout(foe=dummy(stats={"spe": 100}), dice={2: [1, 2, 1]})
    assert fought.first == ["me", "foe", "me"]


def test_a6_a_speed_stage_multiplies_or_divides():
    speeds = [bout(me=dummy(stages={"spe": stage})).me.speed for stage in (1, 2, -1, -2)]
    assert speeds == [175, 250, Fraction(400, 7), 40]


def test_a6_a_change_of_speed_counts_from_the_next_action():
    assert bout("", "Agility").first == ["me", "foe", "foe"]


def test_a10_after_a_recharge_move_the_next_has_priority_minus_2():
    assert bout("Hyper Beam ~ Quick Attack ~ Pound", "Pound ~ Vital Throw ~ Pound").first == [
        "me",
        "foe",
        "me",
    ]


def test_a_charge_move_strikes_within_the_action_at_priority_minus_2_with_no_dodge():
    fought = bout("Fly ~ Dig ~ Solar Beam", "Vital Throw ~ Counter ~ Pound")
    assert (fought.first, fought.dealt, fought.taken) == (["foe", "me", "foe"], [9, 8, 12], [7, 12, 4])


def test_solar_beam_needs_no_charge_in_the_sun():
    assert bout("Sunny Day ~ Solar Beam").first == ["me", "me", "me"]


def test_trick_room_lets_the_slower_move_first():
    assert bout("Trick Room ~ Pound ~ Quick Attack").first == ["foe", "foe", "me"]
