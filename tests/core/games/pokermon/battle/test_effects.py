from tests.support.battle import LUCKY, bout, dummy, outcomes


def test_a8_a_move_hits_on_a_roll_up_to_its_accuracy():
    assert outcomes(bout("Fire Blast ~ Hydro Pump ~ Swift", dice={100: [85, 99, 81]}).me) == [
        "hit",
        "missed",
        "hit",
    ]


def test_a8_accuracy_and_evasion_stages_scale_it_as_in_the_games():
    fought = bout("Pound ~ Pound ~ Aerial Ace", foe=dummy(stages={"evasion": 1}), dice={100: [75, 76]})
    assert outcomes(fought.me) == ["hit", "missed", "hit"]


def test_a8_a_secondary_effect_comes_on_a_roll_up_to_its_chance():
    assert [bout("Scald", dice={100: roll}).foe.status for roll in (30, 31)] == ["brn", ""]
    assert [bout("Diamond Storm", dice={100: roll}).me.stages["def"] for roll in (50, 51)] == [2, 0]


def test_a8_a_flinch_costs_the_move_only_of_a_foe_that_has_not_moved():
    assert outcomes(bout("Bite", dice=LUCKY).foe) == ["lost", "hit", "hit"]
    assert outcomes(bout("", "Bite", dice=LUCKY).me) == ["hit", "hit", "hit"]


def test_a8_recoil_and_drain_are_shares_of_the_damage():
    assert bout("Wave Crash").me.hp == 110 - 4
    assert bout("Giga Drain ~ Draining Kiss", me=dummy(hp=50)).me.hp == 50 + 4 + 4
    assert bout("Giga Drain", me=dummy(hp=109)).me.hp == 110


def test_a8_stages_go_to_the_right_side_and_stop_at_6():
    fought = bout("Close Combat ~ Growl ~ Swords Dance", me=dummy(stages={"atk": 5}))
    assert {stat: stage for stat, stage in fought.me.stages.items() if stage} == {
        "atk": 6,
        "def": -1,
        "spd": -1,
    }
    assert fought.foe.stages["atk"] == -1


def test_a8_a_two_to_five_hit_move_has_the_games_odds():
    hits = [bout("Fury Attack", dice={20: roll}).me.history[0].hits for roll in range(1, 21)]
    assert [hits.count(count) for count in (2, 3, 4, 5)] == [7, 7, 3, 3]


def test_triple_axel_grows_with_each_hit_and_stops_at_a_miss():
    assert bout("Triple Axel ~ Triple Axel ~ Triple Axel", dice={100: [1, 99, 1, 1, 99, 1, 1, 1]}).dealt == [
        2,
        6,
        12,
    ]
