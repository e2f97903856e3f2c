"""Finds the command in what people really type."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import TypeAlias

from cardtable.chat.cleaning import fold
from cardtable.chat.messages import LONGEST_MESSAGE, Message

#: From every word or pair of words that is understood, in lower case, to its command's name.
Vocabulary: TypeAlias = Mapping[str, str]

_WORDS = re.compile(r"([^\W\d_]+)(?:[\s-]+([^\W\d_]+))?")
_STOP = re.compile(r"[.,:;!?…。]+(?:\s+|$)")
_NUMBER = re.compile(r"[-−$＄]?\s?\d")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff"))
_BARE_MOVE = re.compile(r"(?:[\s,;/&+]|(?:and|then|or)\s)*(.*)", re.IGNORECASE | re.DOTALL)
_ONLY_AN_AMOUNT = re.compile(r"(?:(?:to|by)\s*)?(?:[$\d][$\d.,k ]*|pot|half|min|all)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Said:
    """`line` starts at the command word. `before` and `after` are the text around that line."""

    line: str
    before: str = ""
    after: str = ""
    prefixed: bool = True

    @property
    def is_number(self) -> bool:
        return not self.prefixed and _NUMBER.match(self.line) is not None


def find_command(message: Message, prefix: str) -> Said | None:
    """What may be a command, or None for ordinary talk."""
    text = message.text[:LONGEST_MESSAGE]
    if not text.isascii():
        text = text.translate(_INVISIBLE)
    if found := _opening(prefix).search(text):
        line, _, after = text[found.end() :].partition("\n")
        return Said(line.strip(), text[: found.start("prefix")].strip(), after.strip())
    if message.chat is None or message.addressed or message.popup or message.turn is not None:
        line, _, after = text.strip().partition("\n")
        return Said(line.strip(), after=after.strip(), prefixed=False)
    return None


def split_command(line: str, vocabulary: Vocabulary) -> tuple[str | None, str]:
    """The name of the command that `line` starts with, and the rest. For an unknown one, None."""
    if words := _WORDS.match(line):
        first = fold(words[1])
        readings = [(f"{first} {fold(words[2])}", words.end(2))] if words[2] else []
        for spelling, end in (*readings, (first, words.end(1))):
            if spelling in vocabulary and line[end : end + 1] not in ("@", "_", "'", "’"):
                stop = _STOP.match(line, end)
                return vocabulary[spelling], line[stop.end() if stop else end :].strip()
    return None, line


def has_second_command(text: str, prefix: str, vocabulary: Vocabulary) -> bool:
    return prefix in text and any(
        split_command(text[found.end() : found.end() + 40], vocabulary)[0]
        for found in _anywhere(prefix).finditer(text)
    )


def bare_command(flavour: str, vocabulary: Vocabulary) -> str | None:
    """The command that flavour text amounts to, as "and raise 20" does after "call"."""
    found = _BARE_MOVE.match(flavour)
    name, rest = split_command(found[1] if found else "", vocabulary)
    return name if _ONLY_AN_AMOUNT.fullmatch(rest) else None


def near_miss(line: str, vocabulary: Vocabulary) -> str | None:
    words = _WORDS.match(line)
    if not words or fold(words[1]) in vocabulary:
        return None
    close = get_close_matches(fold(words[1][:20]), list(vocabulary), n=1, cutoff=0.75)
    return close[0] if close else None


@cache
def _opening(prefix: str) -> re.Pattern[str]:
    mark = "[!！]" if prefix == "!" else re.escape(prefix)
    action = r"(?:\*{1,2}[^*\n]{1,500}\*{1,2}|_[^_\n]{1,500}_)[^\S\n]*"
    return re.compile(rf"^[^\S\n]*(?:{action})?(?P<prefix>{mark})[^\S\n]*(?=[^\W\d_])", re.MULTILINE)


@cache
def _anywhere(prefix: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\s,;&]){re.escape(prefix)}(?=\w)")
