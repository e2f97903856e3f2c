"""Finds a card that reached someone whom the game's log does not show it to."""

import json
import re
from dataclasses import asdict, is_dataclass

#: A card with a suit is known by its face in any text. One without is known only where it stands as a card.
_SUITED = re.compile("(?:10|[2-9TJQKA])[♠♥♦♣]")


def shown_to(seat, log):
    """The faces that a seat has been shown in those lines of a log. A watcher's seat is None."""
    cards = [json.loads(line).get("cards", {}) for line in log]
    return {"?"}.union(*(each.get(audience, ()) for each in cards for audience in ("all", str(seat))))


def cards_in(post):
    """In every part of a `Post`, or of a pipe's line: its text, picture, file, buttons and all."""
    return set(_faces(asdict(post) if is_dataclass(post) else post))


def _faces(part):
    if isinstance(part, str):
        yield from _SUITED.findall(part)
    elif isinstance(part, dict):
        yield from part.get("cards", ())
        for each in part.values():
            yield from _faces(each)
    elif getattr(part, "kind", None) == "card":
        yield part.text
    elif isinstance(part, list | tuple):
        for each in part:
            yield from _faces(each)
