"""Players' names: making them distinct, and finding whom a text means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.chat.cleaning import LONGEST_NAME, clean, fold
from cardtable.plugin import Phrase, Quote, Refusal, phrase
from cardtable.plugin.words import Words, load_words

COMPUTER_NAMES = (
    "Chipbot", "Dotbot", "Pixelbot", "Gizmobot", "Boltbot", "Echobot", "Nanobot", "Zipbot", "Widgetbot",
)  # fmt: skip

_SEAT_NUMBER = re.compile(r"(?:seat\s*|#)?(\d{1,3})(?![^\s.,:;!?])", re.IGNORECASE)
_PUNCTUATION = " .,:;!"
_STYLED_LETTER = re.compile(r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER) (\w)")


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
    """`mentioned` pairs the text of each mention in the message with the position of its player.

    `words` gives the everyday words that pick nobody, which are English by default.
    """

    names: Sequence[str]
    mentioned: Sequence[tuple[str, int]] = ()
    words: Words | None = None

    def find(self, text: str) -> tuple[int, str]:
        """The longest mention or whole name wins, then a seat's number, then the start of a name."""
        text = text.strip()
        if not text:
            raise Refusal("table.player.missing", players=self._listed(range(len(self.names))))
        for mention, seat in sorted(self.mentioned, key=lambda each: -len(each[0])):
            if mention and text.startswith(mention) and not self._is_longer_name(text, mention):
                return seat, text[len(mention) :].lstrip(_PUNCTUATION)
        typed = text.split()
        number = _SEAT_NUMBER.match(text)
        seat = int(number[1]) - 1 if number and 1 <= int(number[1]) <= len(self.names) else -1
        shortest = len(number[0].split()) + 1 if number and seat >= 0 else 1
        for count in range(min(len(typed), LONGEST_NAME // 2), shortest - 1, -1):
            given, rest = " ".join(typed[:count]), " ".join(typed[count:])
            fits = self.whole(given) or self.started(given, rest)
            if len(fits) == 1:
                return fits[0], f"? {rest}".strip() if given.endswith("?") else rest
            if fits:
                raise Refusal("table.player.unclear", given=Quote(given), players=self._listed(fits))
        if number and seat >= 0:
            return seat, text[number.end() :].lstrip(_PUNCTUATION)
        everyone = self._listed(range(len(self.names)))
        raise Refusal("table.player.unknown", given=Quote(text, LONGEST_NAME), players=everyone)

    def _is_longer_name(self, text: str, mention: str) -> bool:
        """On IRC "Alex" counts as a mention, even at the start of "Alex #4"."""
        typed = text.split()[: LONGEST_NAME // 2]
        starts = (" ".join(typed[:count]) for count in range(len(mention.split()) + 1, len(typed) + 1))
        return any(name_key(start) != name_key(mention) and self.whole(start) for start in starts)

    def whole(self, given: str) -> list[int]:
        """Who is called just that: to the letter if anyone is, and else but for decoration."""
        exact = fold(given)
        for form in (exact, exact.lstrip("@").rstrip(_PUNCTUATION)):
            if fits := [seat for seat, name in enumerate(self.names) if fold(name) == form]:
                return fits
        key = name_key(given)
        return [seat for seat, name in enumerate(self.names) if key and name_key(name) == key]

    def started(self, given: str, rest: str = "") -> list[int]:
        """Whose name starts so. Half a word that runs on into a sentence is taken for part of that."""
        key = name_key(given)
        runs_on = name_key(rest) and given[-1] not in _PUNCTUATION and given[0] != "@"
        start = f"{key} " if runs_on else key
        fits = [seat for seat, name in enumerate(self.names) if key and name_key(name).startswith(start)]
        stray = "stray" in (self.words or load_words()).kinds.get(key, ())
        return [] if stray and len(fits) == 1 else fits

    def _listed(self, seats: Sequence[int]) -> list[Phrase]:
        return [phrase("table.player.seat", number=n + 1, name=Quote(self.names[n])) for n in seats[:10]]


def name_key(name: str) -> str:
    """A name's words, without emoji, punctuation or typeface."""
    name = name[: 8 * LONGEST_NAME]
    letters = fold(name if name.isascii() else "".join(map(_plain_letter, name)))
    return " ".join("".join(char if char.isalnum() else " " for char in letters).split())


def _plain_letter(char: str) -> str:
    """Small capitals and boxed letters, which Unicode does not itself take back to plain ones."""
    styled = _STYLED_LETTER.fullmatch(unicodedata.name(char, ""))
    return styled[1] if styled else char


def search_key(name: str) -> str:
    """What a past player is looked up by. A name of emoji alone has no words."""
    return name_key(name) or fold(name)
