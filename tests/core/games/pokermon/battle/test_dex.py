import pytest

from cardtable.games.pokermon.battle import calc, dex
from cardtable.games.pokermon.battle.showdown import table
from cardtable.plugin.wording_files import tables
from tests.support.battle import refusal, words


def test_dex_shows_a_species_with_its_abilities_and_usable_moves():
    heading, abilities, moves, _ = words(dex("lapras")).split("\n")
    assert (
        heading
        == "Lapras · Water/Ice · 120 HP · ranks Atk 3, Def 3, SpA 3, SpD 3 · Speed 60 · weight class 6"
    )
    assert abilities == (
        "Abilities: Water Absorb (off: it heals), Shell Armor (works), "
        "Hydration (off: it heals) once unlocked"
    )
    assert "Avalanche" in words(dex("lapras ice")) and moves.startswith("It can use ")


def test_dex_names_what_has_no_effect_and_what_is_not_supported():
    assert "Cute Charm (no effect here), Magic Guard (works), Friend Guard (no effect here)" in words(
        dex("clefairy")
    )
    assert words(dex("cosmog unsupported")).endswith("against the rules or not supported: Splash, Teleport.")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("fireblast",
         "Fire Blast · Fire, special · BAP 11 · 8 energy · 85% accurate · priority 0\n10% chance: burn."),
        ("recover", "Recover · Normal, status · a recovery, which is against the rules."),
        ("attract",
         "Attract · Normal, status · not supported. It depends on gender, and Pokémon have none here."),
        ("sturdy", "Sturdy works. Attacks on it have 1 less BAP, and Fissure and the like 10 less."),
        ("hardy", "Hardy is a neutral nature."),
    ],
)  # fmt: skip
def test_dex_shows_a_move_an_ability_or_a_nature(name, answer):
    assert words(dex(name)) == answer


def test_dex_says_what_an_ability_applies_to_and_how_the_games_words_read_here():
    assert "punch" in words(dex("iron fist")) and "worth 2 in the damage sum" in words(dex("iron fist"))
    assert words(dex("tailwind")).endswith("Here a turn is an action, and nothing outlasts the round.")


def test_the_summaries_that_are_translated_are_those_of_the_data():
    (english,) = tables("cardtable.games.pokermon.battle", "en", added=False)
    summaries = english["battle"]["summary"]
    assert summaries["move"] == {name: table("moves")[name]["summary"] for name in summaries["move"]}
    assert summaries["ability"] == {name: table("abilities")[name][1] for name in summaries["ability"]}


def test_dex_offers_the_nearest_name():
    assert (
        refusal(dex, "flamthrower") == "The dex has nothing called flamthrower. The nearest is Flamethrower."
    )


@pytest.mark.parametrize("section", ["species", "moves", "abilities", "natures"])
def test_every_dex_entry_fits_a_phone(section):
    assert max(len(words(dex(name))) for name in table(section)) < 600


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("Modest Charizard, Flamethrower, Venusaur",
         "(9 BAP + 3 STAB + 7.5 SpA − 6 SpD) × 1.5 type = 20 damage"),
        ("machamp, strength, gyarados", "(8 BAP + 7.5 Atk − 4.5 Def) × 1 type − 2 stages = 9 damage"),
        ("pelipper, surf, mew", "(9 BAP + 3 STAB + 4.5 SpA − 6 SpD + 3 Rain) × 1 type = 14 damage"),
        ("mew, rock blast, mew", "(3 BAP × 3 hits + 6 Atk − 6 Def) × 1 type = 9 damage"),
        ("cloyster, icicle spear, garchomp",
         "(3 BAP × 5 hits + 3 STAB + 4.5 Atk − 4.5 Def) × 2.25 type = 41 damage"),
        ("mew, pound, hidden dragonite", "((4 BAP + 6 Atk − 4.5 Def) × 1 type) × 0.5 Multiscale = 3 damage"),
        ("mew, night shade, mew", "the move's own amount = 10 damage"),
        ("snorlax, tackle, gengar", "immune by type = 0 damage"),
        ("golem, explosion, golduck", "it fails in a fresh battle = 0 damage"),
        ("gengar, dream eater, mew", "it fails in a fresh battle = 0 damage"),
        ("mew, meteor beam, mew", "(12 BAP + 6 SpA − 6 SpD) × 1 type + 2 stages = 14 damage"),
        ("mew, sucker punch, mew", "(8 BAP + 6 Atk − 6 Def) × 1.5 type = 12 damage"),
        ("mr mime thunder punch alolan raichu", "(8 BAP + 3 Atk − 3 Def) × 0.67 type = 5 damage"),
        ("mew, earthquake, flygon", "stopped by Levitate = 0 damage"),
        ("mew, toxic, mew", "not an attack = 0 damage"),
    ],
)  # fmt: skip
def test_calc_gives_the_sum_for_a_fresh_battle(asked, answer):
    assert words(calc(asked)).split(": ")[1] == answer


def test_calc_refuses_a_bad_form_or_an_illegal_move():
    assert refusal(calc, "mew").startswith("Give an attacker, a move and a defender")
    assert refusal(calc, "charizard, surf, mew").startswith("Charizard can't learn Surf.")


@pytest.mark.parametrize("typed", ["25", "#025", "٢٥"])
def test_a_number_is_the_national_dexs(typed):
    assert words(dex(typed)).startswith("Pikachu · Electric")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("0", "The dex numbers its Pokémon from 1 to 1025."),
        ("pikachoo", "The dex has nothing called pikachoo. The nearest is Pikachu."),
        ("xyzzy 77", "The dex has nothing called xyzzy 77. Name a Pokémon, a move, an ability or a nature."),
    ],
)
def test_a_suggestion_is_near_or_there_is_none(typed, answer):
    assert refusal(dex, typed) == answer
