import subprocess
import sys

import pytest

from cardtable.games.pokermon.battle import (
    can_only_struggle,
    find_species,
    fresh,
    species_by_id,
    well_supported,
)
from cardtable.games.pokermon.battle.ranks import bonus, hit_points, rank, weight_class
from cardtable.games.pokermon.battle.showdown import table
from tests.support.battle import bout, real

RANKS = [
    (1, 25, 1, 80, 1.5), (26, 60, 2, 90, 3), (61, 95, 3, 100, 4.5), (96, 115, 4, 110, 6),
    (116, 140, 5, 120, 7.5), (141, 153, 6, 125, 9), (154, 173, 7, 130, 10), (174, 189, 8, 135, 11),
    (190, 209, 9, 140, 12), (210, 255, 10, 145, 13),
]  # fmt: skip


@pytest.mark.parametrize(("least", "most", "expected", "hp", "added"), RANKS)
def test_a_base_stat_gives_a_rank_hp_and_a_bonus(least, most, expected, hp, added):
    assert (rank(least), rank(most), hit_points(most), bonus(expected)) == (expected, expected, hp, added)


def test_the_bonus_is_0_at_rank_0_and_grows_by_1_above_rank_10():
    assert [bonus(0), bonus(11), bonus(12)] == [0, 14, 15]


def test_weight_classes_change_where_the_rules_say():
    lightest = [1, 100, 251, 501, 1001, 2001, 2750, 3500, 4500, 6000, 7500, 9500]
    assert [weight_class(hectograms) for hectograms in lightest] == list(range(1, 13))
    assert [weight_class(hectograms - 1) for hectograms in lightest[1:]] == list(range(1, 12))


def test_a_nature_moves_one_rank_or_scales_speed():
    stats = {nature: bout(me=real("garchomp", nature)).me.stats for nature in ("", "hardy", "jolly", "brave")}
    assert stats[""] == stats["hardy"] == {"atk": 5, "def": 3, "spa": 3, "spd": 3, "spe": 102}
    assert stats["jolly"] == {"atk": 5, "def": 3, "spa": 2, "spd": 3, "spe": 118}
    assert stats["brave"] == {"atk": 6, "def": 3, "spa": 3, "spd": 3, "spe": 88}


def test_the_whole_national_dex_is_there_and_every_name_reads_back():
    rows = table("species")
    assert {row["number"] for row in rows.values()} == set(range(1, 1026))
    assert [find_species(row["name"]).id for row in rows.values()] == list(rows)


def test_a_pokemon_knows_the_moves_of_earlier_stages_and_generations():
    assert species_by_id("breloom").knows("spore")
    assert species_by_id("charizard").knows("fissure")
    assert not species_by_id("charizard").knows("surf")


def test_a_hidden_ability_works_only_once_unlocked():
    assert fresh("dragonite").abilities == ("innerfocus",)
    assert fresh("dragonite", hidden=True).abilities == ("innerfocus", "multiscale")


def test_random_picks_are_fully_evolved_and_not_legendary():
    picks = well_supported()
    assert len(picks) > 200
    assert not [species.name for species in picks if species.can_evolve or species.legendary]


def test_a_pokemon_whose_only_attack_is_struggle_is_known_and_never_a_random_pick():
    assert [can_only_struggle(fresh(name)) for name in ("cosmog", "ditto", "unown")] == [True, False, False]
    assert not [species.name for species in well_supported() if can_only_struggle(fresh(species.id))]


def test_the_data_is_read_once_when_first_needed_and_takes_under_50_mb():
    program = """
import sys, tracemalloc
opened = []
sys.addaudithook(lambda event, args: event == "open" and "showdown.json" in str(args[0]) and opened.append(1))
from cardtable.games.pokermon import battle
print(len(opened))
tracemalloc.start()
battle.well_supported(), battle.dex("mew"), battle.calc("mew, surf, mew")
print(len(opened), tracemalloc.get_traced_memory()[1] < 50e6)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["0", "1", "True"]
