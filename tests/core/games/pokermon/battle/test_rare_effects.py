"""Ditto, Unown, forms that change, and moves that copy or wait."""

import pytest

from cardtable.games.pokermon.battle import best_moves, fight, fresh, read_orders, suggested_orders
from cardtable.games.pokermon.battle.coverage import ability_pair_counts, move_counts
from cardtable.plugin import Stream
from tests.support.battle import bout, dummy, moves, outcomes, real, refusal, spent

DITTO, GENGAR = fresh("ditto"), fresh("gengar")


def test_no_move_or_ability_is_unsupported():
    assert move_counts()["unsupported"] == ability_pair_counts()["unsupported"] == 0


def test_ditto_may_order_the_foes_moves_and_transforms_first():
    orders, _ = read_orders("Shadow Ball x3", DITTO, GENGAR, challenger=True)
    assert refusal(read_orders, "Surf x3", DITTO, GENGAR, challenger=True).startswith(
        "Ditto can't learn Surf"
    )
    fought = bout(orders, me=real("ditto"), foe=real("gengar"))
    assert moves(fought.me) == ["Transform", "Shadow Ball", "Shadow Ball"]
    assert (fought.me.types, fought.me.max_hp) == (("Ghost", "Poison"), DITTO.hp)
    assert fought.dealt == [best_moves(DITTO, GENGAR)[0].damage] * 2
    assert suggested_orders(DITTO, GENGAR).startswith("Transform ~ ")


def test_a_substitute_does_not_stop_transform():
    orders, _ = read_orders("Shadow Ball x3", DITTO, GENGAR, challenger=True)
    fought = bout(orders, "Substitute ~ Taunt ~ Taunt", me=real("ditto"), foe=real("gengar"))
    assert moves(fought.me) == ["Transform", "Shadow Ball", "Shadow Ball"]


def test_imposter_saves_ditto_that_action():
    assert moves(bout("Hex ~ Hex ~ Hex", me=real("ditto", hidden=True), foe=real("gengar")).me) == ["Hex"] * 3


@pytest.mark.parametrize("hidden", [False, True])
def test_two_dittos_can_fight(hidden):
    ditto = fresh("ditto", hidden=hidden)
    orders = suggested_orders(ditto, ditto)
    assert min(fight((ditto, ditto), (orders, orders), Stream(b"", "ditto")).scores) > 0


def test_hidden_power_takes_the_best_type():
    assert bout("Hidden Power", foe=dummy("", "Water", "Ground")).dealt == [14]
    assert best_moves(fresh("unown"), fresh("umbreon"))[0].name == "Hidden Power"


def test_future_sight_lands_at_the_end_of_the_third_action_and_only_from_the_first():
    assert bout("Future Sight", "Splash ~ Splash ~ Protect").dealt == [12]
    assert outcomes(bout("Splash ~ Future Sight").me)[1] == "failed"


def test_bide_returns_half_as_much_again_in_the_third_action():
    fought = bout("Bide ~ Surf ~ Surf", "Strength ~ Strength ~ Strength")
    assert (moves(fought.me), fought.dealt) == (["Bide"] * 3, [24])


def test_last_resort_needs_two_other_moves():
    assert bout("Growl ~ Splash ~ Last Resort").dealt == [14]
    assert bout("Growl ~ Growl ~ Last Resort").dealt == []


def test_mimic_gives_way_to_the_move_that_it_copied():
    assert moves(bout("Splash ~ Mimic ~ Mimic", "Surf").me) == ["Splash", "Mimic", "Surf"]


def test_me_first_snatch_and_instruct_use_the_foes_move():
    assert bout("Me First", "Surf").dealt == [9]
    snatched = bout("Snatch", "Swords Dance")
    assert (snatched.me.stages["atk"], snatched.foe.stages["atk"]) == (2, 0)
    assert bout("Splash ~ Instruct", "Surf").taken == [9, 9]


def test_wide_guard_stops_only_moves_that_spread_and_mat_block_works_only_at_first():
    assert bout("Wide Guard ~ Wide Guard", "Surf ~ Strength").taken == [8]
    assert bout("Mat Block ~ Splash ~ Mat Block", "Surf ~ Splash ~ Strength").taken == [8]


def test_spite_takes_energy_and_powder_punishes_fire():
    assert spent(bout("Splash ~ Spite", "Pound ~ Scratch ~ Pound").foe) == 9 + 8
    fought = bout("Powder", "Ember")
    assert (fought.taken, fought.me.score) == ([], 4)


def test_conversion_takes_the_type_of_the_next_attack():
    fought = bout("Conversion ~ Surf ~ Strength")
    assert (fought.me.types, fought.dealt) == (("Water",), [12, 8])


def test_disguise_and_ice_face_save_the_hp_of_one_blow_but_not_its_score():
    for ability, lost in (("disguise", 8 + 8), ("iceface", 9)):
        fought = bout(
            "Surf ~ Strength ~ Strength" if ability == "disguise" else "Surf ~ Strength", foe=dummy(ability)
        )
        assert (110 - fought.foe.hp, fought.me.score) == (lost, sum(fought.dealt))


@pytest.mark.parametrize(
    ("species", "hp", "form"),
    [
        ("wishiwashi", 90, "wishiwashischool"), ("wishiwashi", 22, ""), ("minior", 90, "miniormeteor"),
        ("minior", 45, ""), ("darmanitan", 110, ""), ("darmanitan", 55, "darmanitanzen"),
        ("darmanitangalar", 55, "darmanitangalarzen"), ("terapagos", 1, "terapagosterastal"),
    ],
)  # fmt: skip
def test_a_form_follows_hp(species, hp, form):
    assert bout(me=real(species, hp=hp, hidden=True)).me.form == form


def test_an_ability_that_changes_form_cannot_be_taken():
    fought = bout("Skill Swap", me=dummy("trace"), foe=real("wishiwashi"))
    assert (fought.me.form, fought.foe.form) == ("", "wishiwashischool")


def test_forecast_and_mimicry_follow_the_field():
    assert bout("", "Rain Dance", me=real("castform")).me.types == ("Water",)
    assert bout("", "Grassy Terrain", me=real("stunfiskgalar")).me.types == ("Grass",)
    assert bout("", "Grassy Terrain ~ Defog", me=real("stunfiskgalar")).me.types == ("Ground", "Steel")


def test_mirror_armor_returns_a_fall_and_opportunist_copies_a_rise():
    fought = bout("Growl", foe=dummy("mirrorarmor"))
    assert (fought.me.stages["atk"], fought.foe.stages["atk"]) == (-1, 0)
    assert bout("Swords Dance", foe=dummy("opportunist")).foe.stages["atk"] == 2
