import pytest

from tests.support.battle import bout, dummy


def test_rain_and_sun_add_or_take_3_bap_for_both_sides():
    rain = bout("Rain Dance ~ Surf ~ Flamethrower", "Surf")
    assert (rain.dealt, rain.taken) == ([12, 6], [12])
    assert bout("Sunny Day ~ Surf ~ Flamethrower").dealt == [6, 12]


def test_new_weather_replaces_the_old():
    assert bout("Rain Dance ~ Sunny Day ~ Surf").dealt == [6]


def test_a_sandstorm_deals_2_an_action_to_both():
    fought = bout("Sandstorm")
    assert (fought.me.hp, fought.foe.hp) == (104, 104)


@pytest.mark.parametrize(
    "foe",
    [dummy("", "Rock"), dummy("", "Ground"), dummy("", "Steel"), dummy("overcoat"), dummy("sandveil"),
     dummy("sandrush"), dummy("sandforce"), dummy("magicguard"), dummy("cloudnine")],
)  # fmt: skip
def test_a_sandstorm_keeps_the_games_immunities(foe):
    assert bout("Sandstorm", foe=foe).foe.hp == 110


def test_the_slower_side_sets_the_weather_on_entry():
    assert bout("Surf", me=dummy("drought"), foe=dummy("drizzle")).dealt == [12]


def test_terrain_helps_only_the_grounded():
    assert bout("Electric Terrain ~ Thunderbolt").dealt == [11]
    assert bout("Electric Terrain ~ Thunderbolt", me=dummy("levitate")).dealt == [9]
