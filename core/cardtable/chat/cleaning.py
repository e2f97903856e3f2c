"""Makes users' text safe to show."""

import unicodedata

from cardtable.plugin.words import fold

__all__ = ["LONGEST_NAME", "clean", "fold"]

LONGEST_NAME = 32

# Letters and symbols that draw nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5")
_JOINERS = "\u200c\u200d"
_MOST_MARKS = 3


def clean(text: str, limit: int) -> str:
    """One line of at most `limit` characters, with no control, direction or invisible characters."""
    text = text[: limit * 8]
    if not (text.isascii() and text.isprintable()):
        text = _visible(text)
    words = (word.strip(_JOINERS) for word in text.split())
    text = " ".join(word for word in words if word)
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def _visible(text: str) -> str:
    kept: list[str] = []
    marks = _MOST_MARKS
    for char in text:
        category = unicodedata.category(char)
        if char in _BLANKS or category in ("Cs", "Co"):
            continue
        if char in "\t\n\r" or category[0] == "Z":
            kept.append(" ")
            marks = _MOST_MARKS
        elif category in ("Mn", "Me") or char in _JOINERS:
            # Scripts and emoji need these, but only on a letter, and not in towers.
            marks += 1
            if marks <= _MOST_MARKS:
                kept.append(char)
        elif category not in ("Cc", "Cf"):
            kept.append(char)
            marks = 0
    return "".join(kept)
