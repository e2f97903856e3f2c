"""Names as people type them."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

#: No name comes near this length, so longer text is never compared in full.
LONGEST_NAME = 60

_SIGNS = str.maketrans({"♀": "f", "♂": "m"})


def key(text: str) -> str:
    """Letters and digits only, with no case, accent or width: the form of Showdown's ids."""
    letters = unicodedata.normalize("NFKD", text[: LONGEST_NAME * 2].translate(_SIGNS)).casefold()
    return "".join(char for char in letters if char.isalnum())


def nearest(typed: str, keys: Iterable[str], *, likeness: float = 0) -> str | None:
    """The key that `typed` starts, or else the one most like it, if any has that `likeness`."""
    typed, known = typed[:LONGEST_NAME], list(keys)
    started = [name for name in known if len(typed) >= 4 and name.startswith(typed)]
    if started:
        return min(started, key=len)
    # A high bar lets difflib dismiss most names cheaply, so it is tried first.
    for cutoff in (max(0.7, likeness), likeness):
        if found := get_close_matches(typed, known, 1, cutoff):
            return found[0]
    return None
