import pytest

from tests.support.battle import LUCKY, bout, dummy, outcomes


def test_a10_a_pokemon_has_one_major_status_at_a_time():
    assert bout("Glare ~ Will-O-Wisp ~ Spore").foe.status == "par"


@pytest.mark.parametrize(
    ("move", "immune"),
    [("Will-O-Wisp", "Fire"), ("Toxic", "Poison"), ("Poison Gas", "Steel"), ("Glare", "Electric"),
     ("Thunder Wave", "Ground"), ("Spore", "Grass"), ("Ice Beam", "Ice")],
)  # fmt: skip
def test_a10_types_keep_their_status_immunities(move, immune):
    last = f"Splash ~ Splash ~ {move}"
    assert bout(last, dice=LUCKY).foe.status != ""
    assert bout(last, foe=dummy("", immune), dice=LUCKY).foe.status == ""


def test_a10_burn_and_poison_deal_2_an_action_and_bad_poison_1():
    assert [110 - bout(move).foe.hp for move in ("Will-O-Wisp", "Poison Gas", "Toxic")] == [6, 6, 3]


def test_a10_paralysis_quarters_speed_and_costs_the_move_a_quarter_of_the_time():
    fought = bout(me=dummy(status="par"), dice={100: [25, 26, 1]})
    assert (fought.me.speed, outcomes(fought.me)) == (25, ["lost", "hit", "lost"])


@pytest.mark.parametrize("move", ["Spore", "Ice Beam"])
def test_a10_sleep_and_freezing_cost_one_or_two_moves(move):
    lost = [outcomes(bout(move, dice={**LUCKY, 2: length}).foe) for length in (1, 2)]
    assert lost == [["lost", "hit", "hit"], ["lost", "lost", "hit"]]


def test_fire_thaws_the_frozen():
    assert outcomes(bout("Ember", foe=dummy(status="frz", moves_to_lose=2)).foe) == ["hit"] * 3


def test_a10_confusion_lasts_the_round_and_hits_at_bap_4_half_the_time():
    fought = bout("Confuse Ray", foe=dummy("", "Ghost"), dice={100: [50, 51, 50]})
    assert (outcomes(fought.foe), fought.foe.hp) == (["lost", "hit", "lost"], 102)
    assert bout("Swagger", dice={100: [1, 1, 99, 99]}).foe.hp == 110 - 8
