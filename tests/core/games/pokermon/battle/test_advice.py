from collections import Counter
from dataclasses import replace

import pytest

from cardtable.games.pokermon.battle import (
    Pick,
    advantage,
    best_moves,
    can_knock_out,
    computer,
    computer_orders,
    fight,
    fresh,
    read_orders,
    suggested_orders,
    well_supported,
)
from cardtable.games.pokermon.battle.engine.move import usable_moves
from cardtable.games.pokermon.battle.species import every_species, species_by_id
from cardtable.plugin import Stream
from tests.support.battle import bout, real

CHARIZARD, VENUSAUR = fresh("charizard", "modest"), fresh("venusaur")


def pairs(count, among):
    chance = Stream(b"advice", "pairs")
    return [(fresh(chance.choice(among).id), fresh(chance.choice(among).id)) for _ in range(count)]


def test_four_good_moves_come_with_their_damage():
    assert best_moves(CHARIZARD, VENUSAUR) == (
        Pick("Blast Burn", 29, 90), Pick("Overheat", 26, 90), Pick("Flamethrower", 20, 100),
        Pick("Heat Wave", 22, 90),
    )  # fmt: skip


def test_a_pokemon_with_no_attack_that_lands_is_offered_struggle():
    assert best_moves(fresh("cosmog"), fresh("gengar")) == (Pick("Struggle", 5, 100),)


def test_good_moves_never_include_an_explosion():
    assert "Explosion" not in [pick.name for pick in best_moves(fresh("electrode"), fresh("blissey"))]


def test_a_knock_out_is_possible_up_to_three_lucky_hits():
    # A critical Struggle deals 8.
    assert [can_knock_out(fresh("cosmog"), replace(fresh("gengar"), hp=hp)) for hp in (24, 25)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("ours", "mine", "theirs", "hp", "answer"),
    [
        ("kangaskhan", "Counter", "cyclizar", 84, "Double-Edge"),
        ("farigiraf", "Mirror Coat", "roserade", 72, "Petal Dance"),
        ("arctovish", "Fishious Rend", "armarouge", 80, "Solar Beam"),
        ("venusaur", "Earth Power", "taurospaldeablaze", 64, "Flare Blitz"),
    ],
)
def test_the_warning_allows_for_payback_the_order_of_moves_and_recoil(ours, mine, theirs, hp, answer):
    fought = bout(" ~ ".join([mine] * 3), " ~ ".join([answer] * 3), real(ours), real(theirs, hp=hp))
    assert fought.foe.hp == 0
    assert can_knock_out(fresh(ours), replace(fresh(theirs), hp=hp))


def test_the_warning_allows_for_stages_that_build_up():
    assert bout(" ~ ".join(["Meteor Beam"] * 3), me=real("omastar"), foe=real("cloyster")).outcome == "ko"
    assert can_knock_out(fresh("omastar"), fresh("cloyster"))


def test_a_listed_move_deals_what_the_prompt_says():
    for ours, theirs in [*pairs(30, well_supported()), (fresh("omastar"), fresh("cloyster"))]:
        for pick in best_moves(ours, theirs):
            fought = bout(pick.name, me=(ours, {}), foe=(theirs, {}))
            assert fought.dealt[:1] in ([pick.damage], []), (ours, pick, theirs)


def test_a_hurt_pokemon_endures_first_and_then_avoids_recoil():
    golem = replace(fresh("golemalola"), hp=55)
    assert suggested_orders(golem, fresh("decidueyehisui")) == "Endure ~ Fire Punch ~ Fire Punch"


def test_suggested_orders_endure_what_would_be_a_knock_out():
    assert suggested_orders(CHARIZARD, VENUSAUR) == "Blast Burn ~ Blast Burn ~ Blast Burn"
    assert suggested_orders(replace(VENUSAUR, hp=10), CHARIZARD).startswith("Endure ~ ")


def test_the_estimate_follows_the_match_up_and_the_hp():
    assert advantage(CHARIZARD, VENUSAUR) > 0.9 > 0.1 > advantage(replace(CHARIZARD, hp=5), fresh("jolteon"))
    assert advantage(VENUSAUR, VENUSAUR) == 0.5


def test_the_favourite_wins_most_rounds():
    chance, verdicts = Stream(b"advice", "battles"), Counter()
    for ours, theirs in pairs(80, well_supported()):
        if abs((estimate := advantage(ours, theirs)) - 0.5) > 0.2:
            result = fight(
                (ours, theirs), (suggested_orders(ours, theirs), suggested_orders(theirs, ours)), chance
            )
            verdicts[(estimate > 0.5) == (result.outcome in ("win", "ko"))] += 1
    assert verdicts[True] > 3 * verdicts[False]


def test_computer_orders_are_legal_for_any_species_and_take_a_bounded_number_of_rounds(monkeypatch):
    tried, play_round = [], computer.play_round
    monkeypatch.setattr(computer, "play_round", lambda *round_: tried.append(1) or play_round(*round_))
    chance = Stream(b"advice", "computer")
    odd = [
        (fresh(name), fresh("shedinja")) for name in ("ditto", "wobbuffet", "smeargle", "magikarp", "unown")
    ]
    for ours, theirs in pairs(40, every_species()) + odd:
        tried.clear()
        opening = computer_orders(ours, theirs, chance)
        answer = computer_orders(theirs, ours, chance, against=opening)
        assert read_orders(opening, ours, theirs, challenger=True) == (opening, "")
        assert read_orders(answer, theirs, ours, challenger=False) == (answer, "")
        assert len(tried) <= 2 * 20


def test_a_computer_target_punishes_orders_that_it_has_seen():
    answers = {
        computer_orders(
            fresh("wobbuffet"), CHARIZARD, Stream(b"", str(n)), against="Ember ~ Fire Blast ~ Ember"
        )
        for n in range(3)
    }
    assert answers == {"Mirror Coat ~ Mirror Coat ~ Mirror Coat"}


def test_computer_orders_beat_random_attacks():
    chance, results = Stream(b"advice", "random"), Counter()
    for ours, theirs in pairs(40, well_supported()):
        attacks = [move.name for move in usable_moves(species_by_id(theirs.species)) if move.is_attack]
        careless = " ~ ".join(chance.choice(attacks) for _ in range(3))
        results[fight((ours, theirs), (computer_orders(ours, theirs, chance), careless), chance).outcome] += 1
    assert results["win"] + results["ko"] >= 34
