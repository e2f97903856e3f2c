import gzip
import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from cardtable.games.pokermon import Pokermon
from cardtable.plugin import Refusal
from cardtable.simulation.scripts import referee
from tests.support.pokermon_oracle import pokerkit_finish, random_hands

SHARED = Path(__file__).parents[6] / "shared" / "data"
HAND = {
    "blinds": [25, 50],
    "stacks": [5000, 5000],
    "hole": [["As", "Jk"], ["7d", "7c"]],
    "board": [],
    "actions": [[0, "raise", 100], [1, "challenge", {"target": 0, "result": "win"}]],
}
replay = Pokermon().replay


def error_in(hand):
    return referee({"pokermon": Pokermon()}, 1, json.dumps({"id": "a", **hand})).error


def test_a_script_supplies_the_result_of_a_challenge():
    assert replay(HAND) == [4900, 5100]


def test_plain_hands_finish_as_they_do_in_pokerkit():
    hands = list(random_hands(300, seed=1))
    assert sum(len(hand["board"]) == 5 and len(hand["stacks"]) > 2 for hand in hands) > 100
    for hand in hands:
        assert replay(hand) == pokerkit_finish(hand), hand


@pytest.mark.parametrize(
    ("actions", "key"),
    [
        ([[0, "raise", 100]], "replay.missing"),
        ([[0, "fold", None], [1, "check", None]], "replay.surplus"),
        ([[1, "check", None]], "bet.refuse.not_your_turn"),
        ([[0, "raise", 99]], "bet.refuse.small_raise"),
        ([[0, "challenge", {"target": 1, "result": "refused"}]], "challenge.refuse.binding"),
        ([[0, "challenge", {"target": 7, "result": "win"}]], "challenge.refuse.nobody"),
    ],
)
def test_an_illegal_missing_or_surplus_action_is_refused(actions, key):
    with pytest.raises(Refusal) as refused:
        replay({**HAND, "actions": actions})
    assert refused.value.phrase.key == key


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stacks": [5000]}, "stacks: "),
        ({"stacks": [5000, 0]}, "stacks.1: "),
        ({"stacks": [5000, True]}, "stacks.1: "),
        ({"blinds": [50, 25]}, "blinds: the small blind comes first"),
        ({"hole": [["As", "Ks"]]}, "hole: there must be two cards for each stack"),
        ({"hole": [["As", "Ks"], ["As", "2d"]]}, "As is dealt more often"),
        ({"hole": [["Jk", "Jk"], ["Jk", "2d"]]}, "Jk is dealt more often"),
        ({"board": ["1x"]}, "'1x' is not a card"),
        ({"actions": [[0, "raise", 5000], [1, "call", None]]}, "board: 5 cards are turned, but it has 0"),
        ({"actions": [[2, "fold", None]]}, "actions.0: there is no seat 2"),
        ({"actions": [[-1, "fold", None]]}, "actions.0: there is no seat -1"),
        ({"actions": [[0, "raise", None]]}, "actions.0: raise takes an amount"),
        ({"actions": [[0, "raise", 100.5]]}, "actions.0.2.amount: "),
        ({"actions": [[0, "challenge", {"target": 1, "result": "won"}]]}, "actions.0.2.battle.result: "),
        ({"actions": [[0, "fold", 3]]}, "actions.0: fold takes null"),
        ({"actions": [[0, "next", None]]}, "actions.0.1: "),
    ],
)
def test_a_malformed_hand_is_refused_with_its_field(change, message):
    assert error_in({**HAND, **change}).startswith(message)


def test_a_refusal_names_the_action():
    actions = [[0, "call", None], [0, "check", None]]
    assert error_in({**HAND, "actions": actions}).startswith("actions.1, seat 0: It's not your turn")


@pytest.mark.parametrize("field", ["stacks", "hole", "board", "actions"])
def test_a_long_list_of_faults_stops_at_the_first(field):
    with pytest.raises(ValidationError) as invalid:
        replay({**HAND, field: [[]] * 60_000})
    assert invalid.value.error_count() <= 3


def shared_hands(name):
    with gzip.open(SHARED / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


if SHARED.is_dir():

    @pytest.mark.parametrize(
        ("name", "count"), [("pluribus", 9962), ("sidepots", 2000), ("challenges", 2000), ("jokers", 600)]
    )
    def test_hands_with_known_results_give_their_finish(name, count):
        hands = shared_hands(name)
        assert len(hands) == count
        assert [hand["id"] for hand in hands if replay(hand) != hand["finish"]] == []

    def test_k10_refuses_all_thirty_real_under_raises():
        hands = shared_hands("pluribus-under-raises")
        assert len(hands) == 30
        for hand in hands:
            with pytest.raises(Refusal, match="small_raise"):
                replay(hand)
