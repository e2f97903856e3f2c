"""The words that the grammar knows, read from the `[words]` tables of the wording files.

This package's English file gives the format.
"""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from cardtable.plugin.wording_files import tables

#: From a term, as `term_of` writes it, to all that it may mean.
Meanings: TypeAlias = dict[str, tuple[str, ...]]

_LONGEST_TERM = 6
_LONGEST_SPELLING = 200
# Persian is often typed on an Arabic keyboard.
_ONE_SPELLING = str.maketrans("يىك", "ییک", "'’ʼـ")
_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u200c]|['’](?=[^\W\d_]))*"
# A dash inside a word, as in "all-in", counts as a space.
_TOKEN = re.compile(rf"{_LETTERS}|\d+|(?<=\w)(?P<dash>[-‐-―−])(?=[^\W\d_])|\S")


class Token(NamedTuple):
    """A word, a run of digits or one other character. `text` is folded."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Words:
    """The words of some packages in some languages, merged."""

    commands: Meanings = field(default_factory=dict)
    near: Meanings = field(default_factory=dict)
    #: By command, the words that may follow it.
    after: dict[str, Meanings] = field(default_factory=dict)
    numbers: Meanings = field(default_factory=dict)
    #: The names of the plain lists that each term is in, such as `fillers`.
    kinds: Meanings = field(default_factory=dict)
    #: Words that only their accents tell from a command, in lower case.
    lookalikes: set[str] = field(default_factory=set)
    #: The starts of words that are all hedges.
    negations: list[str] = field(default_factory=list)

    def is_lookalike(self, spelling: str) -> bool:
        return bool(self.lookalikes) and _exact(spelling) in self.lookalikes

    def skip(self, kind: str, text: str) -> str:
        """`text` without the term of this kind that it starts with, if it starts with one."""
        term, rest = leading_term(text, self.kinds)
        return rest if kind in self.kinds.get(term, ()) else text

    def argument(self, command: str, text: str) -> tuple[str | None, str]:
        """The English for the word after `command` that `text` starts with, and the rest."""
        known = self.after.get(command, {})
        term, rest = leading_term(text, known)
        meanings = (term,) if term in known.get(term, ()) else known.get(term, ())
        return (meanings[0], rest) if len(meanings) == 1 else (None, text)


def fold(text: str) -> str:
    """The form in which words and names are compared: no case, accents, widths, typefaces or joiners."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Me", "Cf"))


def tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        if not found["dash"] and (folded := fold(found[0].translate(_ONE_SPELLING)).strip()):
            yield Token(folded, found.start(), found.end())


def term_of(spelling: str) -> str:
    return " ".join(token.text for token in tokens(spelling))


def longest_term(found: Sequence[Token], at: int, known: Container[str]) -> tuple[str, int]:
    """The longest known term that starts at token `at`, and how many tokens it has. Else "" and 0."""
    longest, term = ("", 0), ""
    for count, token in enumerate(found[at : at + _LONGEST_TERM], 1):
        term = f"{term} {token.text}" if term else token.text
        if term in known:
            longest = term, count
    return longest


def leading_term(text: str, known: Container[str]) -> tuple[str, str]:
    """The longest known term that `text` starts with, and the rest. With none, "" and `text`."""
    found = list(islice(tokens(text[:_LONGEST_SPELLING]), _LONGEST_TERM))
    term, count = longest_term(found, 0, known)
    return term, text[found[count - 1].end :].lstrip() if count else text


@lru_cache(maxsize=256)
def load_words(packages: tuple[str, ...] = (), languages: tuple[str, ...] = ()) -> Words:
    """English, and each of `languages` on top of it. No word replaces another: it gains a meaning."""
    words = Words()
    for package in dict.fromkeys(("cardtable.plugin", *packages)):
        for language in dict.fromkeys(("en", *languages)):
            for table in tables(package, language):
                lists = dict(table.get("words", {}))
                if language == "en" and set(languages) - {"en"}:
                    # English's "-s" would pass any Spanish plural, such as a unit, as flavour.
                    lists.pop("endings", None)
                _merge(words, lists)
    return words


def _merge(words: Words, table: Mapping[str, Any]) -> None:
    for name, entry in table.items():
        if name == "after":
            for commands, arguments in entry.items():
                itself = {meaning: [meaning] for meaning in arguments}
                for command in commands.split():
                    _add(words.after.setdefault(command, {}), itself)
                    _add(words.after[command], arguments)
        elif name in ("commands", "near", "numbers"):
            _add(getattr(words, name), entry)
        elif name == "negations":
            words.negations.extend(filter(None, map(term_of, entry)))
        elif name == "lookalikes":
            words.lookalikes.update(map(_exact, entry))
        else:
            _add(words.kinds, {name: entry})


def _exact(spelling: str) -> str:
    return unicodedata.normalize("NFC", spelling).lower().strip(" .,:;!…")


def _add(known: Meanings, spellings: Mapping[str, Sequence[str]]) -> None:
    for meaning, each in spellings.items():
        for term in map(term_of, each):
            if term and meaning not in known.get(term, ()):
                known[term] = (*known.get(term, ()), meaning)
