import pytest

from cardtable.games.pokermon.battle import well_supported
from cardtable.games.pokermon.trainers.careers import fighter_of
from cardtable.games.pokermon.trainers.prizes import Prize
from cardtable.plugin import NewerFormat
from tests.support.pokermon import words
from tests.support.pokermon_careers import CAREERS, Career, refusal


@pytest.fixture
def ann():
    return Career()


def test_k2_a_roster_holds_one_of_each_species(ann):
    for text in ("charizard modest", "Pikachu", "CHARIZARD"):
        ann.join(text)
    assert ann.ask("team").splitlines() == [
        "You have 0 CC and 0 UC. !help team explains the counters.",
        "Charizard (Modest): 0/5 DC · 0 MC · 0 KOC · in a tournament",
        "Pikachu: 0/9 EC · 0/5 DC · 0 MC · 0 KOC",
    ]


def test_k2_a_pokemon_is_in_one_tournament_until_it_is_freed(ann):
    ann.join("pikachu")
    assert refusal(ann.join, "pikachu", "second").startswith("Your Pikachu is in another tournament.")
    ann.leave("some other table")
    assert ann.join("", "second").badge != "Pikachu"
    ann.leave()
    assert ann.join("pikachu", "third").badge == "Pikachu"


def test_k2_a_refused_change_keeps_the_pokemon_that_was_there(ann):
    ann.join("pikachu")
    assert "Charizard" in refusal(ann.join, "charizrd")
    assert refusal(ann.join, "pikachu", "second").startswith("Your Pikachu is in another tournament.")


def test_k3_legendary_and_mythical_species_need_the_option(ann):
    assert refusal(ann.join, "mewtwo").startswith("Mewtwo is legendary or mythical")
    assert ann.join("mew", legendaries=True).badge == "Mew"
    ann.leave()
    assert ann.join().badge != "Mew"


def test_a_bare_join_takes_the_last_free_pokemon_or_a_well_supported_one(ann):
    assert ann.join().entry["species"] in {kind.id for kind in well_supported()}
    ann.join("eevee")
    assert ann.join().badge == "Eevee"
    ann.leave()
    assert ann.join(table="second").badge == "Eevee"


def test_a_newcomer_is_warned_of_what_their_pokemon_cannot_do_here(ann):
    assert ann.join("snorlax").notes == []
    assert words(ann.join("cosmog", legendaries=True).notes[-1]).startswith(
        "Cosmog has no attack here but Struggle."
    )


def test_only_a_first_prize_says_what_counters_are(ann):
    assert "see !team" in ann.battle("flygon", 1)
    assert ann.battle("flygon", 1) == "Ann earns 1 CC. Flygon earns 2 MC."


def test_k24_each_tournament_starts_at_full_hp(ann):
    ann.battle("snorlax", 3)
    assert fighter_of(ann.join("snorlax").entry).hp == 130


def test_k27_a_battle_gives_one_of_each_counter(ann):
    assert (
        ann.battle("charmander", 2, 1)
        == "Ann earns 2 CC (prize counters: see !team). Charmander earns 2 EC, 2 DC, 2 MC and 1 KOC."
    )


def test_k27_battles_count_one_by_one_and_give_2_mc_once_ec_and_dc_are_full(ann):
    ann.battle("eevee", 8)
    assert ann.ask("team").splitlines() == [
        "You have 8 CC and 0 UC. !help team explains the counters.",
        "Eevee: 6/6 EC · 5/5 DC · 10 MC · 0 KOC · has Anticipation · ready to !evolve",
    ]


def test_k28_ec_stops_at_9_in_a_three_stage_line(ann):
    assert ann.battle("charmeleon", 10) == (
        "Ann earns 10 CC (prize counters: see !team). Charmeleon earns 9 EC, 5 DC and 11 MC. "
        "It unlocks its hidden ability, Solar Power! It is ready: !evolve Charmeleon into Charizard."
    )


def test_k28_ec_and_dc_do_not_apply_without_a_later_stage_or_a_hidden_ability(ann):
    assert ann.battle("flygon", 3) == "Ann earns 3 CC (prize counters: see !team). Flygon earns 6 MC."


def test_k28_five_dc_unlock_the_hidden_ability(ann):
    ann.battle("dragonite", 4)
    assert "multiscale" not in fighter_of(ann.join("dragonite").entry).abilities
    ann.battle("dragonite", 1)
    assert "multiscale" in fighter_of(ann.join("dragonite").entry).abilities


@pytest.mark.parametrize(
    "typed", ["charmander into charizard", "Charmander to Charizard.", "charmander, charizard"]
)
def test_k28_full_ec_evolve_a_pokemon_into_any_later_stage(ann, typed):
    ann.battle("charmander timid", 9)
    assert ann.ask("evolve", typed) == "Charmander evolves into Charizard!"
    assert ann.ask("team").splitlines()[1] == "Charizard (Timid): 5/5 DC · 9 MC · 0 KOC · has Solar Power"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("", "Name the Pokémon and its new stage"),
        ("bulbasaur into ivysaur", "You have no Bulbasaur."),
        ("charizard into charmander", "Charizard doesn't evolve."),
        ("squirtle into wartortle", "Squirtle has 8 of the 9 EC that it needs."),
        ("pichu into pikachu", "Pichu is in a tournament."),
        ("charmander", "Charmander can become Charmeleon or Charizard. Say which"),
        ("charmander into blastoise", "Charmander can't become Blastoise, only Charmeleon or Charizard."),
        ("charmander into charizard", "You already have Charizard"),
    ],
)
def test_k28_an_evolution_that_breaks_a_rule_is_refused(ann, typed, answer):
    for name, battles in (("charmander", 9), ("charizard", 1), ("squirtle", 8), ("pichu", 9)):
        ann.battle(name, battles)
    ann.join("pichu")
    assert refusal(ann.ask, "evolve", typed).startswith(answer)


def test_a_long_team_comes_in_pages(ann):
    for kind in well_supported()[:12]:
        ann.join(kind.name)
    assert ann.ask("team").splitlines()[11:] == ["!team 2 shows more."]
    assert len(ann.ask("team", "2").splitlines()) == 3
    assert refusal(ann.ask, "team", "3") == "There's no page 3. Your team has 2 pages."


def test_dex_and_calc_need_no_record(ann):
    assert ann.ask("calc", "modest charizard, flamethrower, venusaur").endswith("= 20 damage")
    assert "Gengar" in ann.ask("dex", "gengar")
    assert ann.record == {}


def test_a_prize_for_a_forgotten_pokemon_pays_the_trainer_alone():
    record, _ = CAREERS.reward({}, Prize(cc=3, species="eevee", battles=1).model_dump())
    assert record == {"format": 1, "cc": 3}


def test_a_record_of_a_newer_format_is_left_alone():
    with pytest.raises(NewerFormat):
        CAREERS.release({"format": 3}, "first")
