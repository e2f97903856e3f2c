"""Finds the command in what people really type."""

import re
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import TypeAlias

from cardtable.chat.messages import LONGEST_MESSAGE, Message
from cardtable.plugin.amounts import starts_with_amount
from cardtable.plugin.leftover import is_decoration, read_leftover
from cardtable.plugin.words import Words, leading_term, load_words, tokens

#: From every word or run of words that is understood, in lower case, to its command's name.
Vocabulary: TypeAlias = Mapping[str, str]

# A question mark stays, since it changes the meaning.
_STOP = re.compile(r"[.,:;!…。،]+(?:\s+|$)")
_INVISIBLE = dict.fromkeys(
    map(ord, "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff")
)
_EMOJI = r"[\u2190-\u21ff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]"
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)([$\w][^*_`\n]{0,20})\1(?![\w*])")


@dataclass(frozen=True, slots=True)
class Said:
    """`line` starts at the command word. `before` and `after` are the text around that line."""

    line: str
    before: str = ""
    after: str = ""
    prefixed: bool = True

    @property
    def is_number(self) -> bool:
        return not self.prefixed and starts_with_amount(self.line)


def find_command(message: Message, prefix: str) -> Said | None:
    """What may be a command, or None for ordinary talk."""
    text = message.text[:LONGEST_MESSAGE]
    if not text.isascii():
        text = text.translate(_INVISIBLE)
    if found := _opening(prefix).search(text):
        line, _, after = text[found.end() :].partition("\n")
        if marks := found["marks"] + found["inner"]:
            line = line.replace(marks[::-1], "", 1)
        return Said(line.strip(), text[: found.start("marks")].strip(), after.strip())
    if message.chat is None or message.addressed or message.popup or message.turn is not None:
        line, _, after = text.strip().partition("\n")
        bare = undecorated(line)
        before = line[: line.find(bare)].strip(" *_`¡") if bare else ""
        return Said(line[line.find(bare) :].strip(), before, after.strip(), prefixed=False)
    return None


def undecorated(text: str) -> str:
    """Without the emoji and the marks of emphasis at either end."""
    kept = [at for at, char in enumerate(text) if not (char.isspace() or is_decoration(char))]
    if not kept:
        return ""
    # The sign in "Nidoran♀" is part of the name.
    end = kept[-1] + 1 + text.startswith(("♀", "♂"), kept[-1] + 1)
    return text[kept[0] : end]


def without_emphasis(text: str) -> str:
    """Text that starts with "**200**" or "😎 200", as it would be typed plainly."""
    bare = undecorated(text)
    start = text.find(bare)
    if not (bare and start):
        return text
    opened = len(text[:start].rstrip("*_`"))
    marked = _EMPHASIS.match(text, opened)
    return marked[2] + text[marked.end() :] if marked else text[start:]


def split_spelling(line: str, known: Container[str]) -> tuple[str, str]:
    """The known spelling that `line` starts with, and the rest. With none, "" and `line`."""
    spelling, rest = leading_term(line, known)
    glued = line[: len(line) - len(rest)][-1:].strip()
    if not spelling or (glued and re.match(r"@|_+[^\W_]", rest)):
        return "", line
    stop = _STOP.match(rest)
    return spelling, rest[stop.end() if stop else 0 :].strip()


def split_command(line: str, vocabulary: Vocabulary) -> tuple[str | None, str]:
    """The name of the command that `line` starts with, and the rest. For an unknown one, None."""
    spelling, rest = split_spelling(line, vocabulary)
    return vocabulary.get(spelling), rest


def has_second_command(text: str, prefix: str, vocabulary: Container[str]) -> bool:
    return prefix in text and any(
        split_spelling(text[found.end() : found.end() + 40], vocabulary)[0]
        for found in _anywhere(prefix).finditer(text)
    )


def bare_command(flavour: str, vocabulary: Vocabulary, words: Words | None = None) -> str | None:
    """The command that flavour text amounts to, as "and raise 20" does after "call"."""
    rest = flavour.lstrip(" ,;/&+")
    while (shorter := (words or load_words()).skip("joiners", rest)) != rest:
        rest = shorter.lstrip(" ,;/&+")
    name, rest = split_command(rest, vocabulary)
    if name is None:
        return None
    words = words or load_words()
    after = read_leftover(words.argument(name, rest)[1], words)
    return name if after.empty or (after.opens_with_amount and not after.talks) else None


def near_miss(line: str, vocabulary: Collection[str]) -> str | None:
    """The spelling that the first word is a slip for. One with another first letter is another word."""
    word = next(tokens(line[:20]), None)
    if word is None or word.text in vocabulary:
        return None
    typed = word.text
    alike = [each for each in vocabulary if each[0] == typed[0] and abs(len(each) - len(typed)) < 2]
    close = get_close_matches(typed, alike, n=1, cutoff=0.75)
    return close[0] if close else None


@cache
def _opening(prefix: str) -> re.Pattern[str]:
    mark = "[!！]" if prefix == "!" else re.escape(prefix)
    action = r"(?:\*{1,2}[^*\n]{1,500}\*{1,2}|_[^_\n]{1,500}_)[^\S\n]*"
    emoji = rf"(?:{_EMOJI}[^\S\n]{{0,3}}){{0,24}}"
    command = rf"(?P<marks>[*_`]{{0,3}}){mark}[^\S\n]*(?P<inner>\*{{0,3}})(?=(?:\d-?)?[^\W\d_])"
    return re.compile(rf"^[^\S\n]*{emoji}(?:{action})??{command}", re.MULTILINE)


@cache
def _anywhere(prefix: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\s,;&]){re.escape(prefix)}(?=\w)")
