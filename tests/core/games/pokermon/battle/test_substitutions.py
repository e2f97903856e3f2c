import pytest

from tests.support.battle import UNLUCKY, bout, dummy, moves

POUNDS = "Pound ~ Pound ~ Pound"


def fired(condition, theirs="", **sides):
    """The actions in which the condition held."""
    played = moves(bout(f"{POUNDS}; if {condition} then Scratch", theirs, **sides).me)
    return [action for action, move in enumerate(played, 1) if move == "Scratch"]


def test_a2_one_substitution_may_fire_in_every_action():
    assert fired("my hp > 0") == [1, 2, 3]


def test_a2_both_conditions_must_hold():
    assert fired("my hp < 110 and action 3", POUNDS) == [3]


@pytest.mark.parametrize(
    ("condition", "theirs", "actions"),
    [
        ("my hp < 106", POUNDS, [3]), ("foe hp > 102", "", [1, 2]), ("i am burned", "Will-O-Wisp", [2, 3]),
        ("i am poisoned", "Toxic", [2, 3]), ("foe has substitute", "Splash ~ Substitute", [3]),
        ("action 2", "", [2]), ("foe uses Surf", "Surf ~ Scald ~ Surf", [1, 3]),
        ("foe uses water", "Ember ~ Scald ~ Rain Dance", [2, 3]),
        ("foe uses protective", "Detect ~ Endure ~ Protect", [1, 3]),
        ("foe uses damaging", "Growl ~ Night Shade ~ Pound", [2, 3]),
        ("foe uses priority", "Quick Attack ~ Pound ~ Counter", [1]),
        ("foe uses status", "Growl ~ Pound", [1, 3]), ("foe uses Substitute", "Substitute 15", [1]),
    ],
)  # fmt: skip
def test_a3_conditions_test_the_state_and_the_foes_move(condition, theirs, actions):
    assert fired(condition, theirs) == actions


def test_a3_asleep_holds_until_the_sleeper_wakes():
    assert fired("foe is asleep", foe=dummy(status="slp", moves_to_lose=1)) == [1, 2]


def test_a3_missed_means_the_move_just_before():
    fought = bout("Slam ~ Slam ~ Slam; if i missed then Swift", dice=UNLUCKY)
    assert moves(fought.me) == ["Slam", "Swift", "Slam"]


def test_a4_the_challenger_sees_the_move_that_the_target_will_really_use():
    assert fired("foe uses protective", f"{POUNDS}; if action 2 then Protect") == [2]


def test_a4_the_first_match_replaces_the_move():
    fought = bout(f"{POUNDS}; if action 2 then Ember; if my hp > 0 then Swift")
    assert moves(fought.me) == ["Swift", "Ember", "Swift"]
