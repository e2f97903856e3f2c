"""Players' names: making them distinct, and finding whom a text means."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.chat.cleaning import LONGEST_NAME, clean, fold
from cardtable.plugin import Phrase, Quote, Refusal, phrase

COMPUTER_NAMES = (
    "Chipbot", "Dotbot", "Pixelbot", "Gizmobot", "Boltbot", "Echobot", "Nanobot", "Zipbot", "Widgetbot",
)  # fmt: skip

_SEAT_NUMBER = re.compile(r"(?:seat\s*|#)?(\d{1,3})(?![^\s.,:;!?])", re.IGNORECASE)
_PUNCTUATION = " .,:;!?"


def shown_name(given: str) -> str:
    name = clean(given, LONGEST_NAME)
    # A name that is only a number would be taken for a seat.
    return clean(f"“{name}”", LONGEST_NAME) if _SEAT_NUMBER.fullmatch(name) else name or "Player"


def distinct(given: Sequence[str]) -> list[str]:
    """Everyone who shares a name gets their seat number after it."""
    names = list(given)
    while clashes := {name for name, count in Counter(map(fold, names)).items() if count > 1}:
        for seat, name in enumerate(names):
            if fold(name) in clashes:
                suffix = f" #{seat + 1}"
                names[seat] = clean(given[seat], LONGEST_NAME - len(suffix)) + suffix
    return names


@dataclass(frozen=True, slots=True)
class PlayerFinder:
    """`mentioned` pairs the text of each mention in the message with the position of its player."""

    names: Sequence[str]
    mentioned: Sequence[tuple[str, int]] = ()

    def find(self, text: str) -> tuple[int, str]:
        text = text.strip()
        if not text:
            raise Refusal("table.player.missing", players=self._listed(range(len(self.names))))
        for mention, seat in self.mentioned:
            if mention and text.startswith(mention):
                return seat, text[len(mention) :].lstrip(_PUNCTUATION)
        number = _SEAT_NUMBER.match(text)
        if number and 1 <= int(number[1]) <= len(self.names):
            return int(number[1]) - 1, text[number.end() :].lstrip(_PUNCTUATION)
        return self._by_name(text)

    def _by_name(self, text: str) -> tuple[int, str]:
        """The most words that start a name win, and among them a whole name."""
        words = text.split()
        keys = [_key(name) for name in self.names]
        for count in range(min(len(words), LONGEST_NAME // 2), 0, -1):
            given = " ".join(words[:count])
            whole = [seat for seat, name in enumerate(self.names) if fold(name) == fold(given)]
            key = _key(given)
            fits = whole or [seat for seat, name in enumerate(keys) if name == key]
            fits = fits or [seat for seat, name in enumerate(keys) if key and name.startswith(key)]
            if len(fits) == 1:
                return fits[0], " ".join(words[count:])
            if fits:
                raise Refusal("table.player.unclear", given=Quote(given), players=self._listed(fits))
        everyone = self._listed(range(len(self.names)))
        raise Refusal("table.player.unknown", given=Quote(words[0], LONGEST_NAME), players=everyone)

    def _listed(self, seats: Sequence[int]) -> list[Phrase]:
        return [phrase("table.player.seat", number=n + 1, name=Quote(self.names[n])) for n in seats[:10]]


def _key(name: str) -> str:
    return fold(name).lstrip("@").rstrip(_PUNCTUATION).replace(" #", "#")
