"""Files of model-labelled talk and moves. The head of lines.txt gives the format."""

from tests.core.table.typing.positions import room_at, send


def labelled_lines(file):
    """Each line's position, label and text."""
    position, lines = None, []
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("["):
            position = line[1:].partition(":")[0]
        elif line and not line.startswith("#"):
            label, text = line.split(" | ", 1)
            lines.append((position, label, text.replace("\\n", "\n")))
    return lines


def check_line(position, label, text, language="en"):
    prefixed = any(mark in text[:-1].rstrip("!") for mark in "!！")
    for where in ({}, {"chat": None}) if prefixed else ({"addressed": True}, {"chat": None}):
        outcome = send(room_at(position, language), text, **where)
        if label in ("ask", "talk"):
            assert not outcome.changed, (text, where)
            assert outcome.answer or label == "talk", (text, where)
        else:
            assert outcome.played == label, (text, where, outcome.answer)
