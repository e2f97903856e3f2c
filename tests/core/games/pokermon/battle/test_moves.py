import pytest

from tests.support.battle import bout, dummy, moves, outcomes

WEIGHTS = {1: 50, 2: 200, 3: 400, 4: 900, 5: 1500, 6: 2500, 7: 3000, 12: 9999}


def test_fake_out_flinches_on_first_use_only():
    fought = bout("Splash ~ Fake Out ~ Fake Out")
    assert (fought.dealt, outcomes(fought.foe)) == ([4, 4], ["hit", "lost", "hit"])


def test_sucker_punch_has_bap_8_and_fails_against_a_non_attack():
    fought = bout("Sucker Punch ~ Sucker Punch ~ Sucker Punch", "Pound ~ Agility ~ Extreme Speed")
    assert (fought.dealt, outcomes(fought.me)) == ([8], ["hit", "failed", "failed"])


def test_taunt_blocks_non_attacks_for_the_round():
    assert outcomes(bout("Taunt", "Growl ~ Pound ~ Protect").foe) == ["lost", "hit", "lost"]


def test_focus_energy_makes_hits_critical_for_the_round():
    assert bout("Focus Energy ~ Pound ~ Surf").dealt == [7, 12]


@pytest.mark.parametrize(("move", "bap"), [("Explosion", 25), ("Self-Destruct", 20)])
def test_an_explosion_knocks_its_user_out_even_when_blocked(move, bap):
    assert (bout(move).dealt, bout(move).outcome, bout(move, "Protect").outcome) == ([bap], "koed", "koed")
    assert bout(move, foe=dummy("damp")).outcome == "draw"


@pytest.mark.parametrize("move", ["Fissure", "Sheer Cold", "Guillotine", "Horn Drill"])
def test_one_hit_knock_outs_are_ordinary_attacks_at_bap_25_and_30_percent(move):
    assert bout(f"{move} ~ {move}", dice={100: [30, 31]}).dealt == [25]


def test_fixed_damage_ignores_stats_and_types():
    mighty = dummy("", "Ghost", "Dragon", stages={"spa": 6, "atk": 6})
    assert (
        bout("Night Shade ~ Dragon Rage ~ Sonic Boom", me=mighty, foe=dummy("", "Psychic")).dealt == [10] * 3
    )
    assert bout("Seismic Toss", me=mighty, foe=dummy(hectograms=WEIGHTS[5])).dealt == [12]
    assert bout("Super Fang ~ Super Fang", me=mighty).dealt == [22, 18]


@pytest.mark.parametrize(
    ("move", "baps"),
    [
        ("Tackle", [4, 5, 7]), ("Body Slam", [8, 9, 10]), ("Take Down", [8, 10, 12]),
        ("Wild Charge", [8, 10, 12]),
        ("Double-Edge", [11, 13, 15]), ("Head Smash", [13, 15, 17]), ("Giga Impact", [13, 15, 17]),
        ("Brave Bird", [11, 12, 14]), ("Flare Blitz", [11, 12, 14]), ("Wood Hammer", [11, 12, 14]),
        ("Volt Tackle", [12, 13, 15]),
    ],
)  # fmt: skip
def test_tackles_grow_with_the_users_weight_class(move, baps):
    assert [bout(move, me=dummy(hectograms=WEIGHTS[weight])).dealt[0] for weight in (1, 4, 7)] == baps


@pytest.mark.parametrize(
    ("move", "baps"),
    [("Psychic", [7, 8, 9, 10, 11, 12, 13, 18]), ("Low Kick", [4, 5, 6, 8, 10, 12, 13, 18]),
     ("Grass Knot", [4, 5, 6, 8, 10, 12, 13, 18])],
)  # fmt: skip
def test_some_attacks_grow_with_the_targets_weight_class(move, baps):
    assert [bout(move, foe=dummy(hectograms=weight)).dealt[0] for weight in WEIGHTS.values()] == baps


@pytest.mark.parametrize(
    ("mine", "theirs", "foe", "dealt"),
    [
        ("U-turn ~ Volt Switch ~ Flip Turn", "", dummy(), [7, 7, 6]),
        ("Hex ~ Glare ~ Hex", "", dummy(), [7, 14]),
        ("Avalanche ~ Avalanche", "Pound", dummy(), [12, 6]),
        ("Payback ~ Payback", "Quick Attack", dummy(), [10, 5]),
        ("Focus Punch ~ Focus Punch", "Pound", dummy(), [15]),
        ("Fury Cutter ~ Fury Cutter ~ Fury Cutter", "", dummy(), [4, 8, 16]),
        ("Rollout", "", dummy(), [4, 8, 16]),
        ("Calm Mind ~ Stored Power", "", dummy(), [8]),
        ("Eruption ~ Eruption", "Hyper Beam", dummy(), [15, 13]),
        ("Iron Defense ~ Body Press", "", dummy(), [12]),
        ("Foul Play ~ Psyshock", "", dummy(stages={"atk": 2, "def": 1}), [12, 6]),
        ("Freeze-Dry ~ Ice Beam", "", dummy("", "Water"), [11, 6]),
        ("Thousand Arrows ~ Earthquake", "", dummy("", "Flying", "Fire"), [9, 15]),
        ("Rain Dance ~ Weather Ball", "", dummy(), [13]),
        ("Belly Drum ~ Pound", "", dummy(), [16]),
        ("Stockpile ~ Stockpile ~ Spit Up", "", dummy(), [20]),
        ("Splash ~ Mirror Move ~ Copycat", "Surf ~ Ember", dummy(), [9, 4]),
        ("Struggle", "", dummy("wonderguard", "Ghost"), [5]),
    ],
)
def test_other_attacks_follow_the_games(mine, theirs, foe, dealt):
    assert bout(mine, theirs, foe=foe).dealt == dealt


def test_outrage_locks_its_user_in_and_then_confuses_it():
    fought = bout("Outrage ~ Pound ~ Pound", dice={100: [50, 99]})
    assert (moves(fought.me), fought.me.confused) == (["Outrage", "Outrage", "Pound"], True)


def test_encore_disable_and_torment_limit_the_foe():
    assert moves(bout("Splash ~ Encore", "Growl ~ Surf ~ Surf").foe) == ["Growl"] * 3
    assert outcomes(bout("Splash ~ Disable", "Surf ~ Pound ~ Surf").foe) == ["hit", "hit", "lost"]
    assert outcomes(bout("Torment", "Surf ~ Surf ~ Surf").foe) == ["hit", "lost", "hit"]


def test_yawn_brings_sleep_at_the_end_of_the_next_action():
    assert outcomes(bout("Yawn").foe) == ["hit", "hit", "lost"]


def test_bindings_and_seeds_deal_2_an_action_for_their_user():
    assert bout("Fire Spin").me.score == 4 + 6
    seeded = bout("Leech Seed", me=dummy(hp=50))
    assert (seeded.me.score, seeded.me.hp) == (6, 56)
