import pytest

from tests.support.battle import CRITICAL, LUCKY, bout, dummy, outcomes, spent


@pytest.mark.parametrize("move", ["Protect", "Detect"])
def test_protect_goes_first_and_costs_7_plus_the_blocked_damage_over_2_5(move):
    fought = bout("Blast Burn", f"{move} ~ Pound ~ Scratch")
    assert (fought.foe.hp, spent(fought.foe)) == (110, 7 + 6 + 3 + 3)
    assert bout("Extreme Speed ~ Pound", move).dealt == [4]


def test_protect_fails_if_repeated():
    assert outcomes(bout("Protect ~ Detect ~ Protect").me) == ["hit", "failed", "failed"]
    assert outcomes(bout("Protect ~ Pound ~ Protect").me) == ["hit", "hit", "hit"]


def test_protect_stops_status_moves_but_not_feint():
    fought = bout("Toxic ~ Splash ~ Feint", "Protect ~ Splash ~ Protect")
    assert (fought.foe.status, fought.dealt) == ("", [4])


def test_endure_costs_15_and_keeps_attacks_from_knocking_it_out_all_round():
    fought = bout("Endure ~ Pound ~ Scratch", "Surf ~ Surf ~ Surf", me=dummy(hp=5))
    assert (fought.me.hp, spent(fought.me), fought.foe.score) == (1, 21, 27)
    assert bout("Endure", "Surf", me=dummy(hp=5, status="psn")).outcome == "koed"


@pytest.mark.parametrize(
    ("move", "hp", "energy"),
    [("Substitute 15", 15, 12), ("Substitute", 20, 18), ("Substitute 20", 20, 18), ("Substitute 25", 25, 24)],
)
def test_substitute_spends_hp_and_energy_by_its_size(move, hp, energy):
    me = bout(f"{move} ~ Pound ~ Scratch").me
    assert (me.hp, me.substitute, spent(me)) == (110 - hp, hp, energy + 6)
    assert [outcomes(bout(move, me=dummy(hp=left)).me)[0] for left in (hp, hp + 1)] == ["failed", "hit"]


def test_a_substitute_takes_attacks_until_it_breaks_and_blocks_status():
    assert bout("Substitute 15", "Surf ~ Surf ~ Surf").me.hp == 110 - 15 - 9
    me = bout("Substitute", "Toxic ~ Scald ~ Leer", dice=LUCKY).me
    assert (me.status, me.stages["def"]) == ("", 0)


def test_sound_passes_a_substitute():
    assert bout("Substitute", "Hyper Voice").me.hp == 110 - 20 - 9


@pytest.mark.parametrize(
    ("move", "right", "wrong"), [("Counter", "Strength", "Surf"), ("Mirror Coat", "Hydro Pump", "Slam")]
)
def test_counter_and_mirror_coat_return_half_again_of_this_actions_damage(move, right, wrong):
    taken = {"Strength": 8, "Hydro Pump": 11}[right]
    fought = bout(f"{move} ~ Pound ~ {move}", f"{right} ~ {right} ~ {wrong}")
    assert (fought.dealt, fought.first[0]) == ([int(taken * 1.5 + 0.5), 4], "foe")
    assert spent(fought.me) == 6 + (taken + 1) // 2 + 3 + 6


def test_screens_halve_the_bap_of_their_kind_for_the_round():
    assert bout("Reflect", "Strength ~ Surf ~ Strength").taken == [4, 9, 4]
    assert bout("Light Screen", "Strength ~ Swift ~ Swift").taken == [8, 3, 3]


def test_a_critical_hit_and_brick_break_get_past_a_screen():
    assert bout("Reflect", "Strength", dice=CRITICAL).taken == [11]
    assert bout("Reflect", "Brick Break ~ Strength").taken == [8, 8]
