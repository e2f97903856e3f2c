import gzip
import json
import subprocess
import sys

import pytest

from tests.support.blackjack import HAND

GOOD = json.dumps(HAND) + "\n"
ANSWER = '{"id": "\\u00e9", "finish": [34, 21]}\n'


def replay(file, text=""):
    program = "import typer; from cardtable_workers.cli.replay import replay; typer.run(replay)"
    run = subprocess.run(
        [sys.executable, "-c", program, str(file)], input=text, capture_output=True, text=True
    )
    return run.returncode, run.stdout, run.stderr


def test_a_gzipped_file_is_read_as_is(tmp_path):
    file = tmp_path / "hands.jsonl.gz"
    file.write_bytes(gzip.compress(2 * GOOD.encode()))
    assert replay(file) == (0, 2 * ANSWER, "")


def test_another_finish_is_status_1_and_the_true_finish_is_printed():
    assert replay("-", json.dumps(HAND | {"finish": [1, 2]})) == (
        1,
        ANSWER,
        "Line 1 finishes [34, 21], not [1, 2].\nHands: 1. In error: 0. With another finish: 1.\n",
    )


def test_a_hand_in_error_is_status_1_and_the_next_is_still_refereed():
    status, out, _ = replay("-", json.dumps(HAND | {"id": 5, "actions": []}) + "\n" + GOOD)
    assert status == 1
    assert out == '{"id": 5, "error": "actions: the hand is not over, and seat 0 is to move"}\n' + ANSWER


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "No such file or directory"),
        (
            gzip.compress(b"{}", mtime=0)[:-9],
            "Compressed file ended before the end-of-stream marker was reached",
        ),
    ],
)
def test_a_file_that_cannot_be_read_is_status_2_with_the_reason(tmp_path, content, reason):
    file = tmp_path / "hands.gz"
    if content:
        file.write_bytes(content)
    assert replay(file) == (2, "", f"Cannot read {file}: {reason}\n")
