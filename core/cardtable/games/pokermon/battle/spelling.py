"""Names as people type them."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest

from cardtable.plugin import Refusal

#: No name comes near this length, so longer text is never compared in full.
LONGEST_NAME = 60
#: In a move's name, however it is spaced.
MOST_WORDS = 4

#: Below this likeness a name is no help as a suggestion.
ALIKE = 0.55

_COMPARED = 25
_SIGNS = str.maketrans({"♀": "f", "♂": "m"})


def short(text: str, names: int = 1) -> str:
    """Refuses text that is too long to hold so many names, before any work is done on it."""
    if len(text) > names * LONGEST_NAME:
        raise Refusal("battle.long")
    return text


def key(text: str) -> str:
    """Letters and digits only, with no case, accent or width: the form of Showdown's ids."""
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold()
    return "".join(char for char in letters if char.isalnum())


def nearest(typed: str, keys: Iterable[str], *, likeness: float = 0) -> str | None:
    """The key that `typed` starts, or else the one most like it, if any has that `likeness`."""
    typed, known = typed[:LONGEST_NAME], list(keys)
    started = [name for name in known if len(typed) >= 3 and name.startswith(typed)]
    if started:
        return min(started, key=len)
    # difflib is slow, so it sees only the names that share most pairs of letters with the text.
    pairs = {typed[at : at + 2] for at in range(len(typed) - 1)}
    likeliest = nlargest(
        _COMPARED, known, key=lambda name: sum(pair in name for pair in pairs) / (len(name) + len(typed) + 1)
    )
    return next(iter(get_close_matches(typed, likeliest, 1, likeness)), None)
