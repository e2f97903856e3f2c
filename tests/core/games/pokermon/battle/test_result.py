from dataclasses import replace

from cardtable.games.pokermon.battle import fight, fresh, retell
from cardtable.plugin import Seat, Stream
from tests.support.battle import LUCKY, bout, dummy, moves, words

FIGHTERS = fresh("charizard", "modest"), fresh("venusaur")
ORDERS = (
    "Flamethrower ~ Air Slash ~ Fire Blast; if foe uses protective then Dragon Dance",
    "Toxic ~ Protect ~ Sludge",
)


ROLLS = 7, 43, 86, 1, 31


def scores(fought):
    return fought.me.score, fought.foe.score


def test_a11_the_round_stops_at_a_knock_out():
    fought = bout("Surf ~ Surf ~ Surf", "Hydro Cannon ~ Surf ~ Surf", foe=dummy(hp=18))
    assert (fought.outcome, moves(fought.me), moves(fought.foe)) == ("ko", ["Surf", "Surf"], ["Hydro Cannon"])


def test_a11_a_move_resolves_with_its_recoil_and_energy_so_both_can_fall():
    assert bout("Wave Crash", me=dummy(hp=4), foe=dummy(hp=12)).outcome == "double_ko"
    assert bout("Surf", me=dummy(energy=7), foe=dummy(hp=9)).outcome == "double_ko"


def test_a11_damage_at_the_end_of_an_action_hits_both_at_once():
    assert bout(me=dummy(hp=2, status="brn"), foe=dummy(hp=2, status="psn")).outcome == "double_ko"


def test_a11_a_self_inflicted_knock_out_decides_it():
    fought = bout("Explosion")
    assert (fought.outcome, scores(fought)) == ("koed", (25, 0))


def test_a12_the_side_that_removed_more_hp_wins_and_equal_scores_draw():
    assert [bout("Strength", theirs, me=dummy(hp=20)).outcome for theirs in ("Slash", "Slam", "Surf")] == [
        "win", "draw", "lose",
    ]  # fmt: skip


def test_a12_status_weather_and_abilities_count_for_the_side_that_caused_them():
    assert scores(bout("Will-O-Wisp")) == (6, 0)
    assert scores(bout("Sandstorm")) == (6, 0)
    assert scores(bout("", "Strength", me=dummy("roughskin"))) == (2, 8)
    assert scores(bout("", "Pound", me=dummy("flamebody"), dice=LUCKY)) == (6, 4)


def test_a12_recoil_confusion_and_damage_to_a_substitute_count_for_nobody():
    assert scores(bout("Wave Crash")) == (12, 0)
    assert scores(bout("Confuse Ray", dice=LUCKY)) == (0, 0)
    assert scores(bout("Substitute", "Surf ~ Surf")) == (0, 0)


def test_a12_healing_takes_nothing_off_a_score():
    fought = bout("Surf", "Giga Drain")
    assert (scores(fought), fought.foe.hp) == ((9, 8), 105)


def test_a13_the_report_shows_each_action_each_roll_and_both_scores():
    result = retell(FIGHTERS, ORDERS, ROLLS)
    assert list(map(words, result.report)) == [
        "1. Charizard lands Flamethrower for 20. Super effective! "
        "Venusaur uses Toxic. Charizard is badly poisoned! Poison costs Charizard 1.",
        "2. Charizard changes plan to Dragon Dance. Venusaur uses Protect. Its guard is up. "
        "Charizard uses Dragon Dance. Charizard gets Atk +1, Speed +1. Poison costs Charizard 1.",
        "3. Charizard misses with Fire Blast. "
        "Venusaur lands Sludge for 15. Critical hit! Poison costs Charizard 1.",
        "Dice: Flamethrower: no crit (7), no burn (43) · Fire Blast: miss (86) · "
        "Sludge: crit (1), no poison (31)",
        "Damage scored: Charizard 20 (82/100 HP, 80 energy left) · Venusaur 18 (80/100 HP, 82 energy left)",
    ]
    assert (result.outcome, result.hp, result.scores) == ("win", (82, 80), (20, 18))


def test_a13_the_terms_of_each_sum_are_there_on_request():
    assert list(map(words, retell(FIGHTERS, ORDERS, ROLLS).sums)) == [
        "1. Charizard, Flamethrower, on Venusaur: (9 BAP + 3 STAB + 7.5 SpA − 6 SpD) × 1.5 type = 20 damage",
        "3. Venusaur, Sludge, on Charizard: (7 BAP + 3 STAB + 3 crit + 6 SpA − 4.5 SpD) × 1 type = 15 damage",
    ]


def test_two_of_one_species_are_told_apart_by_their_trainers():
    pair = fresh("mew"), replace(fresh("mew"), hp=1)
    result = fight(pair, ("Swift ~ Swift ~ Swift",) * 2, Stream(b"", "battles"), (Seat(0), Seat(1)))
    assert words(result.report[0]).endswith("Bob's Mew is knocked out!")
