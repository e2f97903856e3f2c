"""Reads the words that are left over after a move, for anything that could change its meaning."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from cardtable.plugin.amounts import leading_amount
from cardtable.plugin.moves import Refusal
from cardtable.plugin.words import Token, Words, longest_term, term_of, tokens

_QUESTION_MARKS = frozenset("?¿؟❓❔‽")
_CLAUSE_ENDS = frozenset(".,;:!()-–—،؛…")
_FIRST_OF_TWO = re.compile(r"\d{1,9}(?=[-/ ]\d)")
#: Reading stops here, so what is longer is never sure.
_MOST_TOKENS = 400
_SCALES = (100, 1000, 1000000)
_SAYS_NOTHING = frozenset(("fillers", "decoration", "break"))
_NO_CONTENT = _SAYS_NOTHING | {"asides"}
_TALK = frozenset(("asides", "relations", "stakes"))
_LONGEST_NOUN_PHRASE = 4
_LONGEST_ENDING = 5
#: As in "hahaha" and "wooo".
_CRY = re.compile(r"(..)\1|(.)\2\2")


@dataclass(slots=True)
class Leftover:
    """`amounts` has None for a number that cannot be read. `commands` are those named as verbs."""

    #: It holds nothing but fillers, punctuation and emoji.
    empty: bool = True
    #: It asks, sets a condition or takes the move back.
    unsure: bool = False
    #: It has a word that would make a sum another, as "more" does.
    qualified: bool = False
    opens_with_amount: bool = False
    amounts: list[int | None] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    #: It has a word that has no part in any command.
    talks: bool = False


class _Piece(NamedTuple):
    """A term, a number or a sign, with the kinds that it is of."""

    kinds: frozenset[str]
    amount: int | None = None
    commands: tuple[str, ...] = ()


def read_leftover(text: str, words: Words, commands: Mapping[str, tuple[str, ...]] | None = None) -> Leftover:
    leftover = Leftover()
    if not text:
        return leftover
    said = [piece for piece in _pieces(text, words, commands or {}) if piece.kinds != {"decoration"}]
    # Nothing has been said yet, so a word here still belongs to the move.
    opening = True
    for at, piece in enumerate(said):
        kinds, before, after = piece.kinds, _kinds_at(said, at - 1), _kinds_at(said, at + 1)
        is_sum = "number" in kinds and "things" not in after
        stands_alone = bool(before & _NO_CONTENT and after & _NO_CONTENT)
        leftover.empty &= bool(kinds & _SAYS_NOTHING)
        leftover.talks |= kinds <= _TALK
        leftover.unsure |= (
            "hedges" in kinds
            or (opening and bool(kinds & {"opening_hedges", "questions"}))
            or (stands_alone and "denials" in kinds)
        )
        leftover.qualified |= (
            "qualifiers" in kinds
            or (opening and "opening_qualifiers" in kinds)
            or ("relations" in kinds and _names_the_stakes(said[at + 1 : at + 1 + _LONGEST_NOUN_PHRASE]))
        )
        if is_sum:
            leftover.amounts.append(piece.amount)
            leftover.opens_with_amount |= opening
        if "determiners" not in before:
            leftover.commands += piece.commands
        leads_on = "joiners" in kinds or ("asides" in kinds and "break" not in after)
        opening &= is_sum or leads_on or bool(kinds & _SAYS_NOTHING)
    return leftover


def lone_word(text: str, words: Words) -> str | None:
    """The unknown word that is all of the first clause of `text`, unless it has the look of flavour.

    Straight after a sum, such a word is as likely a unit, a qualifier or a slip for one: "200 large".
    """
    first = next(tokens(text), None)
    if first is None or not first.text.isalpha() or _CRY.search(first.text):
        return None
    word, *others = _clause(_pieces(text, words, {}))
    if word.kinds or not all(piece.kinds & _SAYS_NOTHING for piece in others):
        return None
    endings = (term_of(f"-{first.text[-length:]}") for length in range(1, _LONGEST_ENDING + 1))
    return None if any("endings" in words.kinds.get(each, ()) for each in endings) else first.text


def is_decoration(char: str) -> bool:
    """Emoji and their parts, the marks of bold, italics and code, and the one that opens a Spanish cry."""
    return char in "*_`¡" or unicodedata.category(char) in ("So", "Sk", "Me", "Cf") or char in "\ufe0e\ufe0f"


def _kinds_at(pieces: Sequence[_Piece], at: int) -> frozenset[str]:
    return pieces[at].kinds if 0 <= at < len(pieces) else frozenset(("break",))


def _clause(pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    return takewhile(lambda piece: "break" not in piece.kinds, pieces)


def _names_the_stakes(pieces: Sequence[_Piece]) -> bool:
    return any("stakes" in piece.kinds for piece in _clause(pieces))


def _pieces(text: str, words: Words, commands: Mapping[str, tuple[str, ...]]) -> Iterator[_Piece]:
    text = text.replace("\n", ";")
    found = list(islice(tokens(text), _MOST_TOKENS))
    if len(found) == _MOST_TOKENS:
        yield _Piece(frozenset(("hedges",)))
    at = 0
    while at < len(found):
        (term, length), (name, name_length) = (
            longest_term(found, at, each) for each in (words.kinds, commands)
        )
        amount, number_length = _number(text, found, at, words)
        longest = max(length, name_length, number_length)
        kinds = set(words.kinds[term] if length and length == longest else ())
        named = commands[name] if name_length and name_length == longest else ()
        if named:
            kinds.add("command")
        elif number_length and number_length == longest and "harmless" not in kinds:
            kinds.add("number")
        if not longest and found[at].text.startswith(tuple(words.negations)):
            kinds.add("hedges")
        elif not longest and (kind := _kind_of_sign(found[at].text)):
            kinds.add(kind)
        yield _Piece(frozenset(kinds), amount, named)
        at += longest or 1


def _kind_of_sign(sign: str) -> str | None:
    if not _QUESTION_MARKS.isdisjoint(sign):
        return "hedges"
    if sign[0] in _CLAUSE_ENDS or sign in "。¡":
        return "break"
    if is_decoration(sign[0]):
        return "decoration"
    return None if sign[0].isalnum() else "joiners"


def _number(text: str, found: Sequence[Token], at: int, words: Words) -> tuple[int | None, int]:
    """The number that starts at a token, in digits or in words, and how many tokens it has."""
    start = found[at].start
    if not text[start].isnumeric():
        return _number_in_words(found, at, words)
    window = text[start : start + 40]
    try:
        amount, rest = leading_amount(window, words)
    except Refusal:
        first = _FIRST_OF_TWO.match(window)
        amount, rest = int(first[0]) if first else None, window.lstrip("0123456789.,")
    end = start + len(window) - len(rest)
    length = max(1, sum(token.end <= end for token in found[at : at + 40]))
    scale, more = _number_in_words(found, at + length, words)
    return (amount * scale, length + more) if amount and scale and scale in _SCALES else (amount, length)


def _number_in_words(found: Sequence[Token], at: int, words: Words) -> tuple[int | None, int]:
    """Reads "two thousand five hundred". The value is only ever offered or compared, and never played."""
    parts: list[int] = []
    length = 0
    while length < 12 and (term := longest_term(found, at + length, words.numbers))[1]:
        value, smaller = int(words.numbers[term[0]][0]), 0
        while value >= 100 and parts and parts[-1] < value:
            smaller += parts.pop()
        if parts and parts[-1] <= value:
            break
        parts.append(value * (smaller or 1))
        length += term[1]
    return sum(parts) or None, length
