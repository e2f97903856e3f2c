"""No line of talk moves money or ends anything, and no move from the player on the clock meets silence."""

from pathlib import Path

import pytest

from tests.core.table.typing.labelled import check_line, labelled_lines

LINES = labelled_lines(Path(__file__).parent / "lines.txt")


def test_the_list_is_long_enough_to_mean_something():
    assert len(set(LINES)) >= 300


@pytest.mark.parametrize(("position", "label", "text"), LINES)
def test_a_line_does_what_its_label_says(position, label, text):
    check_line(position, label, text)
