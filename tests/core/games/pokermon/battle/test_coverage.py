"""The coverage figures, and the evidence that what they count really works."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardtable.games.pokermon.battle import fight, fresh, read_orders, retell
from cardtable.games.pokermon.battle.__main__ import main
from cardtable.games.pokermon.battle.coverage import ability_share, move_counts
from cardtable.games.pokermon.battle.engine import ability, move
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.orders.orders import Orders
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import every_species, species_by_id
from cardtable.games.pokermon.battle.spelling import key
from cardtable.plugin import Stream
from tests.support.battle import CRITICAL, LUCKY, UNLUCKY, bout, dummy, outcomes, real, words

IRC_LINE = 400
SPECIES = every_species()


def working_abilities():
    return [name for name in table("abilities") if ability.ability_by_id(name).standing == "works"]


def test_at_least_450_moves_work_and_85_percent_of_abilities_work_or_are_off():
    assert move_counts()["works"] >= 450
    assert ability_share() >= 0.85


def test_every_move_and_ability_that_the_rules_name_works():
    moves = """Protect, Detect, Endure, Substitute, Counter, Mirror Coat, Fake Out, Sucker Punch, Reflect,
    Light Screen, Taunt, Focus Energy, Rain Dance, Sunny Day, Sandstorm, Explosion, Self-Destruct, Fissure,
    Sheer Cold, Night Shade, Dragon Rage, Sonic Boom, Seismic Toss, Super Fang, Tackle, Body Slam, Take
    Down, Wild Charge, Double-Edge, Head Smash, Giga Impact, Brave Bird, Flare Blitz, Wood Hammer, Volt
    Tackle, Psychic, Low Kick, Grass Knot, Solar Beam, Fly, Dig, U-turn, Volt Switch, Magnitude, Struggle"""
    abilities = """Sturdy, Blaze, Overgrow, Swarm, Torrent, Adaptability, Analytic, Iron Fist, Reckless,
    Sheer Force, Sand Force, Guts, Hustle, Filter, Solid Rock, Technician, Sniper, Thick Fat, Levitate,
    Flash Fire, Pressure, Multiscale, Rough Skin, Iron Barbs, Huge Power, Pure Power"""
    assert [name for name in moves.split(",") if not move.move_by_id(key(name)).usable] == []
    assert set(map(key, abilities.split(","))) <= set(working_abilities())


def test_the_docs_give_the_figures_that_the_command_prints(capsys):
    main()
    assert capsys.readouterr().out in (Path(__file__).parents[5] / "docs" / "battles.md").read_text()


def test_every_script_belongs_to_a_real_move_or_ability():
    assert [name for name in move.scripted_ids() if not move.is_move(name)] == []
    assert [name for name in ability.scripted_ids() if name not in table("abilities")] == []


def check_round(chance, fighter, first_move=None):
    """Fights a random foe through the public surface, and checks what must hold of any round."""
    foe = fresh(chance.choice(SPECIES).id, hidden=True)
    fighters = (fighter, replace(foe, hp=chance.choice((foe.hp, foe.hp, chance.roll(foe.hp)))))
    orders = []
    for one, other, opening in ((*fighters, first_move), (*fighters[::-1], None)):
        known = move.usable_moves(species_by_id(one.species))
        names = [opening or chance.choice(known).name, chance.choice(known).name, chance.choice(known).name]
        orders.append(read_orders(" ~ ".join(names), one, other, challenger=True)[0])
    result = fight(fighters, tuple(orders), chance)
    lines = [words(line) for line in result.report]
    assert result == retell(fighters, tuple(orders), result.rolls)
    assert all(0 <= hp <= one.max_hp for hp, one in zip(result.hp, fighters, strict=True))
    assert (0 in result.hp) == (result.outcome in ("ko", "koed", "double_ko"))
    assert all(words(line).endswith(" damage") for line in result.sums)
    assert max(len(line.encode()) for line in lines) < 1.5 * IRC_LINE
    assert tuple(int(roll) for roll in re.findall(r"\((\d+)\)", "".join(lines))) == result.rolls
    return "\n".join(lines)


def test_a_seeded_sweep_uses_every_supported_move_in_a_battle():
    chance = Stream(b"sweep", "moves")
    for one in filter(lambda one: one.usable, move.every_move()):
        learners = [species for species in SPECIES if species.knows(one.id)]
        tries = (check_round(chance, fresh(chance.choice(learners).id), one.name) for _ in range(5))
        assert any(one.name in report for report in tries), one.name


def test_a_seeded_sweep_uses_every_supported_ability_in_a_battle():
    chance = Stream(b"sweep", "abilities")
    for name in working_abilities():
        owners = [species for species in SPECIES if name in (*species.abilities, species.hidden_ability)]
        for _ in range(2):
            check_round(chance, fresh(chance.choice(owners).id, hidden=True))


def trace(fought):
    """What a round did, without its words."""
    return [
        (side.hp, side.energy, side.status, side.confused, side.substitute, side.stages, side.types,
         side.speed,
         [(use.outcome, use.sequence, use.move.id) for use in side.history])
        for side in fought.arena.sides
    ], [worked.damage for _, worked in fought.arena.sums]  # fmt: skip


FAST = dummy(stats={"spe": 200})
SLOW = dummy(stats={"spe": 1})

# Each is (my moves, the foe's moves, my state, the foe, the dice).
ABILITY_PROBES = [
    ("Fire Punch ~ Crunch ~ Hyper Voice", "Fire Punch ~ Scald ~ Crunch",
     {"types": ("Fire",), "hp": 36}, dummy(), LUCKY),
    ("Leaf Blade ~ Bug Buzz ~ Water Pulse", "Energy Ball ~ Thunder ~ Boomburst", {"hp": 36}, dummy(), None),
    ("Iron Head ~ Dragon Pulse ~ Rock Blast", "Earthquake ~ Hurricane ~ Shadow Ball", {}, dummy(), CRITICAL),
    ("Wild Charge ~ Moonblast ~ Heavy Slam", "Low Kick ~ Giga Drain ~ Explosion",
     {"hectograms": 990}, dummy(), None),
    ("Flamethrower ~ Solar Beam ~ Strength", "Sunny Day ~ Toxic ~ Surf", {}, dummy("", "Fire"), None),
    ("Splash ~ Rock Throw", "Sandstorm ~ Pound", {}, dummy(), {100: 85}),
    ("", "Rain Dance", {}, dummy(), None),
    ("", "Hail ~ Pound", {}, dummy(), None),
    ("Splash ~ Surf ~ Pound", "Electric Terrain ~ Glare ~ Strength", {}, dummy(), None),
    ("Growl ~ Pound ~ Surf", "Taunt ~ Spore", {}, dummy("intimidate"), None),
    ("Pound ~ Pound ~ Surf", "Poison Gas ~ Leer ~ Sand Attack", {"types": ("Grass",)}, dummy(), None),
    ("Pound ~ Surf ~ Surf", "Poison Gas ~ Fake Out ~ Confuse Ray", {}, dummy(), None),
    ("Pound ~ Surf ~ Surf", "Will-O-Wisp ~ Swords Dance ~ Strength", {}, dummy(), None),
    ("", "Spore", {}, dummy(), None),
    ("", "Ice Beam ~ Quick Attack", {}, dummy(), LUCKY),
    ("Toxic ~ Pound ~ Fire Blast", "Splash ~ Protect", {}, dummy("", "Steel"), {100: 90}),
    ("Pound ~ Strength ~ Wing Attack", "Splash ~ Substitute ~ Vital Throw", {},
     dummy("roughskin sturdy", stats={"spe": 200}), LUCKY),
    ("Poison Gas ~ Pound ~ Slash", "", {}, dummy(), {8: 1, 100: 15}),
    ("Pound ~ Scald ~ Growl", "", {}, dummy("", "Ghost"), {100: 50}),
    ("", "Strength ~ Strength", {"hp": 60}, dummy(), None),
    ("", "Strength", {"hp": 5, "confused": True}, dummy("darkaura"), {100: 51}),
    ("Spore", "Splash ~ Splash ~ Bite", {}, dummy("darkaura"), None),
    ("Pound", "", {}, dummy(), {8: 1, 100: 5}),
    ("Growl ~ Wing Attack", "Taunt ~ Pound", {}, FAST, None),
    ("Wing Attack ~ Hyper Voice", "", {"types": ("Psychic",)}, dummy("", "Fire", stats={"spe": 200}), None),
    ("Thunderbolt ~ Thunderbolt", "Gust ~ Gust", {}, dummy(), {100: 25}),
    ("", "Giga Drain ~ Mach Punch ~ Mach Punch", {}, dummy("ironfist", hp=50), None),
    ("", "Pound", {"types": ("Ice",)}, dummy(), None),
    ("Grassy Terrain ~ Aura Wheel", "Pound", {}, dummy("", "Ghost"), None),
]  # fmt: skip


def test_every_ability_that_is_counted_changes_some_round():
    def played(name, mine, theirs, state, foe, dice):
        fighter, setting = dummy(name, hp=state.get("hp"))
        return trace(bout(mine, theirs, (fighter, setting | state), foe, dice))

    without = [played("", *probe) for probe in ABILITY_PROBES]
    idle = [
        name
        for name in working_abilities()
        if all(played(name, *probe) == plain for probe, plain in zip(ABILITY_PROBES, without, strict=True))
    ]
    assert not idle, " ".join(idle)


CHARGING = [
    "bounce", "dig", "dive", "fly", "freezeshock", "geomancy", "iceburn", "phantomforce", "razorwind",
    "shadowforce", "skyattack",
]  # fmt: skip

# "*" stands for the move.
MOVE_PROBES = [
    ("* ~ * ~ Surf", "Strength ~ Surf ~ Growl", dummy(), dummy(), LUCKY),
    ("Curse ~ * ~ Strength", "Calm Mind ~ Splash ~ Strength", dummy(hp=60),
     dummy("", "Water", hp=50, stages={"atk": 1}), None),
    ("* ~ Thunderbolt ~ Flamethrower", "Toxic ~ Leer ~ Earthquake", dummy(), dummy("", "Grass"), None),
    ("Splash ~ * ~ Pound", "Rain Dance ~ Splash ~ Quick Attack", dummy(), dummy(), UNLUCKY),
    ("Electric Terrain ~ * ~ Thunderbolt", "", dummy(), dummy("", "Flying"), LUCKY),
    ("Psychic Terrain ~ *", "", dummy(), dummy(), LUCKY),
    ("Sunny Day ~ *", "", dummy(), dummy(), None),
    ("Hail ~ *", "Splash ~ Strength", dummy(), dummy(), UNLUCKY),
    ("* ~ Pound ~ Psychic", "Splash ~ Pound", dummy("guts", "Poison", "Fire", status="brn"),
     dummy("sturdy", "Ghost", "Dark", stats={"atk": 9, "def": 1, "spa": 9}), {100: 95}),
    ("* ~ Pound", "Pound", dummy(status="slp", moves_to_lose=2), dummy(status="slp", moves_to_lose=2), None),
    ("* ~ *", "", dummy(), dummy(status="slp", moves_to_lose=2), None),
    ("* ~ Earthquake", "", dummy("", "Electric"), dummy("", "Flying", status="psn"), None),
    ("*", "", dummy(), dummy("", "Ground", status="par"), None),
    ("Splash ~ * ~ Hydro Pump", "Reflect ~ Giga Drain ~ Hyper Voice", dummy(), dummy(), {100: 95}),
    ("* ~ * ~ Rollout", "Pound ~ Pound ~ Hyper Voice", dummy(), dummy(hp=3), CRITICAL),
    ("Splash ~ * ~ *", "Wrap ~ Swords Dance ~ Surf", dummy(stats={"spe": 1}), dummy(), LUCKY),
    ("* ~ Grass Knot", "Quick Attack ~ Low Kick ~ Stomp", dummy(hectograms=1500, stats={"atk": 9}),
     dummy(), CRITICAL),
    ("*", "Leer", dummy(stats={"spe": 1}), dummy(), None),
    ("*", "Growl", dummy(), dummy(status="brn"), None),
    ("* ~ *", "Mach Punch ~ Pound ~ Mach Punch", dummy("", "Ground"), dummy("ironfist"), None),
    ("Electric Terrain ~ *", "", dummy(hp=5), dummy("", "Normal", "Water", hectograms=3000), None),
    ("Gravity ~ *", "", dummy(status="psn"), dummy(), None),
    ("Grassy Terrain ~ * ~ Pound", "Reflect", dummy("hungerswitch"),
     dummy("", "Ghost", stats={"spe": 200}), None),
    ("Reflect ~ * ~ Pound", "Splash ~ Splash ~ Strength", real("meloetta"), dummy(), None),
    ("* ~ * ~ *", "Protect ~ Wave Crash", SLOW, dummy(), None),
    ("* ~ * ~ *", "Round ~ Fusion Bolt ~ Fusion Flare", SLOW, dummy(), None),
]  # fmt: skip


def test_every_script_of_a_move_that_is_counted_changes_some_round():
    def played(one, mine, *rest):
        names = [*mine.split(" ~ "), "Splash", "Splash"][:3]
        orders = Orders(tuple(one if name == "*" else move.move_by_id(key(name)) for name in names))
        return trace(bout(orders, *rest))

    def matters(one):
        bare = replace(
            one, rule=Rule(), secondaries=tuple(replace(each, act=None) for each in one.secondaries)
        )
        return any(played(one, *probe) != played(bare, *probe) for probe in MOVE_PROBES)

    scripted = [one for one in map(move.move_by_id, move.scripted_ids()) if one.support == "works"]
    idle = {one.id for one in scripted if not matters(one)}
    # The effects of these lie outside their own scripts, and have the next two tests.
    assert idle == {*CHARGING, "beatup", "defensecurl", "watershuriken"}


@pytest.mark.parametrize("name", CHARGING)
def test_a_charging_move_acts_last_within_one_action_and_dodges_nothing(name):
    fought = bout(name, "Pound")
    assert (fought.first[0], outcomes(fought.me)[0], fought.taken) == ("foe", "hit", [4])
    assert fought.dealt or fought.me.stages["spa"] == 2


def test_defense_curl_doubles_rollout_and_water_shuriken_is_a_quick_multi_hit_move():
    assert bout("Defense Curl ~ Rollout").dealt == [8, 16]
    assert bout("Beat Up").dealt == [4]
    fought = bout("Water Shuriken", me=SLOW)
    assert (fought.first[0], fought.dealt) == ("me", [6])


def test_every_move_that_is_counted_with_no_script_deals_damage_or_changes_something():
    def does_something(one):
        fought = bout(one.id, dice=LUCKY)
        sides = fought.arena.sides
        return (
            fought.dealt
            or "lost" in outcomes(fought.foe)
            or any(side.status or side.confused or any(side.stages.values()) for side in sides)
        )

    scripted = set(move.scripted_ids())
    unscripted = [one for one in move.every_move() if one.usable and one.id not in scripted]
    assert len(unscripted) > 350
    assert [one.id for one in unscripted if not does_something(one)] == []
