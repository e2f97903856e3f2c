"""No line of talk moves money or ends anything, and no move from the player on the clock meets silence."""

from pathlib import Path

import pytest

from tests.core.table.typing.positions import room_at, send


def labelled_lines():
    position = None
    for line in (Path(__file__).parent / "lines.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            position = line[1:].partition(":")[0]
        elif line and not line.startswith("#"):
            label, text = line.split(" | ", 1)
            yield position, label, text.replace("\\n", "\n")


LINES = list(labelled_lines())


def test_the_list_is_long_enough_to_mean_something():
    assert len(set(LINES)) >= 300


@pytest.mark.parametrize(("position", "label", "text"), LINES)
def test_a_line_does_what_its_label_says(position, label, text):
    prefixed = any(mark in text[:-1].rstrip("!") for mark in "!！")
    for where in ({}, {"chat": None}) if prefixed else ({"addressed": True}, {"chat": None}):
        outcome = send(room_at(position), text, **where)
        if label in ("ask", "talk"):
            assert not outcome.changed, where
            assert outcome.answer or label == "talk", where
        else:
            assert outcome.played == label, (where, outcome.answer)
