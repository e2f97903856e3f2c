import gzip
import io
import json
import resource
import subprocess
import sys
import tracemalloc
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardtable.plugin.registry import load_games
from cardtable.simulation.lines import LONGEST_LINE, Unreadable, read_lines
from cardtable.simulation.scripts import Verdict, referee
from tests.support.blackjack import GAME, HAND

SHARED = Path(__file__).parents[4] / "shared" / "data" / "blackjack.jsonl.gz"
ACTIONS = HAND["actions"]
GAMES = {"blackjack": GAME}


def verdict(**changes):
    return referee(GAMES, 1, json.dumps(HAND | changes))


def lines(data):
    return list(read_lines(io.BufferedReader(io.BytesIO(data))))


def test_a_hand_gives_its_finish():
    assert verdict() == Verdict("é", [34, 21], expected=[34, 21])
    assert (verdict().differs, verdict(finish=[21, 34]).differs, verdict(finish=None).differs) == (
        False,
        True,
        False,
    )


def test_a_whole_number_may_be_written_with_a_point():
    assert verdict(ante=1.0, stacks=[30.0, 25.0], finish=[34.0, 21.0]) == verdict()


if SHARED.exists():

    def test_every_reference_hand_gives_its_finish():
        with SHARED.open("rb") as source:
            verdicts = [referee(GAMES, number, line) for number, line in read_lines(source)]
        assert len(verdicts) == 2000
        assert [one for one in verdicts if one.expected is None or one.finish != one.expected] == []


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"actions": ACTIONS[:-1]}, "actions: the hand is not over, and seat 1 is to move"),
        ({"actions": [*ACTIONS, [0, "check", None]]}, "actions.7: the hand is already over"),
        ({"actions": ACTIONS[1:]}, "actions.0, seat 1: It's not your turn: we're waiting for seat 0."),
        ({"actions": [[2, "check", None]]}, "actions.0: there is no seat 2"),
        ({"actions": [[0, "raise", None]]}, "actions.0: a raise takes its total"),
        ({"actions": [[0, "fold", 3]]}, "actions.0: a fold takes null"),
        ({"actions": [[0, "hit", 14]]}, "actions.0: a hit needs its card, from 1 to 13"),
        ({"actions": [[0, "raise", 2.5]]}, "actions.0.2: Input should be a valid integer, not 2.5"),
        (
            {"actions": [[0, "raise", 30]]},
            "actions.0, seat 0: You can't make it $30: your most is $29, which is allin.",
        ),
        ({"stacks": [30, 0]}, "stacks.1: Input should be greater than or equal to 1, not 0"),
        ({"stacks": [30, True]}, "stacks.1: Input should be a valid integer, not true"),
        ({"hole": [[1, 2]]}, "hole: 2 stacks need 2 pairs of cards, not 1"),
        ({"game": "snap"}, 'game: "snap" is not installed. The games are: blackjack'),
        ({"finish": 34}, "finish: give a list of whole dollars, one for each seat"),
        ({"finish": [34.5, 21]}, "finish.0: give whole dollars as a number, not 34.5"),
        ({"finish": [34, "21"]}, 'finish.1: give whole dollars as a number, not "21"'),
        ({"id": [1]}, "line 1: id: give a string or a whole number"),
    ],
)
def test_an_illegal_missing_or_surplus_action_or_a_bad_field_is_named(changes, error):
    assert verdict(**changes).error == error


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('{"ante" 1}', "not one hand of JSON on one line (Expecting ':' delimiter, column 9)"),
        ("{", "the line ends before the hand does: put each whole hand on one line"),
        ("5", "a line must hold one hand, as a JSON object"),
        ("[", "this is a JSON array: give one hand a line, as `jq -c '.[]'` writes them"),
        ('[{"ante": 1}]', "this is a JSON array: give one hand a line, as `jq -c '.[]'` writes them"),
        ("```jsonl", "a Markdown code fence is not a hand: delete this line"),
        ("// Friday's hands", "JSON has no comments: delete this line"),
        ('{"ante": 1},', "nothing follows the comma near column 12: delete it"),
        ("{“ante”: 1}", "JSON needs straight double quotes, and column 2 has another kind"),
        ('{"ante": 1, "ante": 2}', 'the field "ante" is given twice'),
        ('{"ante": NaN}', "NaN is not a JSON number"),
        pytest.param("[" * 100_000, "the JSON is nested too deeply", id="deep"),
        pytest.param("9" * 5000, "a number of 5,000 digits is too long", id="digits"),
    ],
)
def test_a_line_that_is_no_hand_is_named_by_its_number(line, error):
    assert referee(GAMES, 7, line) == Verdict(None, error=f"line 7: {error}")


@pytest.mark.parametrize("line", ['{"ante": 1,}', '{"stacks": [1, 2, ]}'])
def test_a_comma_after_the_last_item_is_named(line):
    assert "nothing follows the comma" in referee(GAMES, 1, line).error


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(zipped, encoding, end):
    data = f'"é"{end} {end}"\u2028"'.encode(encoding)
    assert lines(gzip.compress(data) if zipped else data) == [(1, '"é"'), (3, '"\u2028"')]


def test_a_line_in_another_encoding_is_refused_and_not_guessed():
    assert lines(b'"\xe9"\n1') == [(1, Unreadable("not UTF-8 text")), (2, "1")]


def test_an_oversized_line_is_skipped_in_bounded_memory():
    data = gzip.compress(b"x" * 1_000_000, 1) * 40 + gzip.compress(b"\n1\n")
    tracemalloc.start()
    try:
        found, (_, peak) = lines(data), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == [(1, Unreadable("longer than 262,144 characters")), (2, "1")]
    assert peak < 16 * LONGEST_LINE


def test_an_oversized_line_is_refused_before_the_rest_of_it_is_read():
    source = io.BufferedReader(io.BytesIO(b"x" * 20 * LONGEST_LINE))
    found = read_lines(source)
    assert next(found) == (1, Unreadable("longer than 262,144 characters"))
    assert source.tell() < 2 * LONGEST_LINE


@pytest.mark.parametrize("field", ["stacks", "hole", "actions", "finish"])
def test_a_long_list_of_faults_is_refused_in_bounded_memory(field):
    line = json.dumps(HAND | {field: [None] * 40_000})
    tracemalloc.start()
    try:
        error, (_, peak) = referee(GAMES, 1, line).error, tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert error.startswith(field)
    assert peak < 16 * LONGEST_LINE


WORDS = st.sampled_from(["check", "call", "raise", "fold", "hit", "stand", "show", "next", "challenge", "As"])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 40)
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=8,
)
RESULTS = st.sampled_from(["win", "lose", "draw", "ko", "koed", "double_ko", "refused", "tie"])
CHALLENGES = st.fixed_dictionaries({"target": st.integers(-1, 2), "result": RESULTS})
MOVES = st.lists(
    st.tuples(st.integers(-1, 2), WORDS, st.none() | st.integers(-1, 31) | CHALLENGES), max_size=6
)
POKERMON_HAND = {
    "id": "p",
    "game": "pokermon",
    "blinds": [1, 2],
    "stacks": [30, 30],
    "hole": [["Kh", "Jk"], ["9s", "4d"]],
    "board": ["2c", "7d", "Ts"],
    "actions": [[0, "call", None], [1, "check", None], [1, "raise", 4], [0, "fold", None]],
    "finish": [28, 32],
}
HOLDEM_HAND = POKERMON_HAND | {"game": "holdem", "ante": 2, "hole": [["Kh", "Th"], ["9s", "4d"]]}
OMAHA_HAND = HOLDEM_HAND | {"game": "omaha", "hole": [["Kh", "Th", "2s", "3s"], ["9s", "4d", "5d", "6d"]]}
EVERY_GAME = [HAND, POKERMON_HAND, HOLDEM_HAND, OMAHA_HAND]
HANDS = st.sampled_from(EVERY_GAME)
FUZZ = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def check_answer(line):
    answer = json.loads(referee(load_once(), 1, line).as_line())
    assert list(answer) in (["id", "finish"], ["id", "error"])
    assert len(answer.get("error", "")) < 300


@cache
def load_once():
    return load_games()[0]


def test_the_hands_that_are_fuzzed_start_out_legal():
    for hand in EVERY_GAME:
        assert referee(load_once(), 1, json.dumps(hand)).finish == hand["finish"]


@FUZZ
@given(HANDS, st.data())
def test_any_value_in_any_field_gets_an_answer(hand, data):
    changes = data.draw(st.dictionaries(st.sampled_from(list(hand)), VALUES, min_size=1, max_size=2))
    check_answer(json.dumps(hand | changes))


@FUZZ
@given(HANDS, st.integers(0, len(ACTIONS)), MOVES)
def test_any_actions_get_an_answer(hand, kept, moves):
    check_answer(json.dumps(hand | {"actions": hand["actions"][:kept] + moves}))


@FUZZ
@given(HANDS, st.integers(1, 240), st.integers(0, 3), st.binary(max_size=4))
def test_any_damage_to_a_line_gets_an_answer(hand, start, cut, inserted):
    data = json.dumps(hand).encode()
    for _, line in lines(data[:start] + inserted + data[start + cut :]):
        check_answer(line)


def test_capitals_and_suit_symbols_are_read():
    typed = {name.capitalize(): value for name, value in HOLDEM_HAND.items()} | {
        "Game": "Holdem",
        "Hole": [["KH", "10h"], ["9♠\ufe0f", "4♦"]],
        "Actions": [[seat, name.upper(), value] for seat, name, value in HOLDEM_HAND["actions"]],
        "Finish": [30, 30],
    }
    assert referee(load_once(), 1, json.dumps(typed)) == Verdict("p", [28, 32], expected=[30, 30])


def test_one_card_in_two_spellings_is_dealt_twice():
    line = json.dumps(HOLDEM_HAND | {"hole": [["Th", "10♥"], ["9s", "4d"]]})
    assert "Th is dealt more often" in referee(load_once(), 1, line).error


def test_the_largest_bad_lines_are_refused_within_a_cap_on_memory_and_time():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    room = LONGEST_LINE - 1000
    fillings = [[item] * (room // len(json.dumps([item]))) for item in (0, [], ["x"], [0, "call", None], {})]
    values = [*fillings, [["As"] * (room // 6)], "9" * room, 10**39]
    hostile = [
        json.dumps(hand | {field: value})
        for hand in EVERY_GAME
        for field in ("stacks", "hole", "actions")
        for value in values
    ]
    hostile += ["[" * room, '{"a":' * (room // 5), '{"stacks": [' + "9" * room + "]}", "x" * (40 * room)]
    program = "from cardtable_workers.cli.replay import replay; import typer; typer.run(replay)"
    run = subprocess.run(
        [sys.executable, "-c", program, "-"],
        input="\n".join(hostile),
        capture_output=True,
        text=True,
        preexec_fn=cap,
    )
    assert (run.returncode, "Traceback" in run.stderr) == (1, False), run.stderr[-500:]
    errors = [json.loads(answer)["error"] for answer in run.stdout.splitlines()]
    assert len(errors) == len(hostile) and max(map(len, errors)) < 300
