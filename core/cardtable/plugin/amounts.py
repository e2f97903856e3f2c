"""Sums of money as people type them, and as any locale prints them. Money is never guessed."""

import re
import unicodedata

from cardtable.plugin.moves import Refusal
from cardtable.plugin.phrases import Quote
from cardtable.plugin.words import Words, leading_term, load_words

_LONGEST = 24
_UNSEEN = re.compile(r"[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]|(?<=\d)\ufe0f?\u20e3")
_CURRENCY = r"(?:(?:US|R)?\$(?:US\b)?)"
_AMOUNT = re.compile(
    rf"(?P<before>[-+]? ?(?:{_CURRENCY} ?)?[-+]?)"
    r"(?P<digits>(?:\d{1,3}(?: \d{3})+(?!\d)|[.,٫]?\d)(?:[.,'٫]?\d)*)",
    re.IGNORECASE,
)
_SIGN_AFTER = re.compile(rf" ?{_CURRENCY}(?! ?\d)", re.IGNORECASE)
_GLUED = re.compile(r"\w|[-+%×^]|[*/:=~]\S*\d")
_WHOLE = re.compile(
    r"(?P<dollars>\d+|[1-9]\d{0,2}(?P<group>[,. '])\d{3}(?:(?P=group)\d{3})*)(?:(?!(?P=group))[.,٫]00?)?"
)
_THOUSANDS = re.compile(r"(\d+)(?:[.,٫](\d\d?))?")
_FRACTION = re.compile(r"[\d,. ]*[.,٫]\d+")
# Typed with an ordinary space, "100 200" is as likely a correction as a six-figure sum.
_TWO_ROUND_SUMS = re.compile(r"\d{1,2}0 [1-9][05]0")
_PLAIN_SIGNS = {"−": "-", "–": "-", "’": "'", "٬": ",", "،": ","}


class Doubt(Refusal):
    """A refusal of words that could be read in more than one way. The table offers the readings."""


def read_amount(text: str, words: Words | None = None) -> tuple[int | None, str]:
    """The whole dollars that `text` starts with, and the rest. With no number there, None and `text`.

    Raises `Refusal` for what looks like a number but is negative, fractional or unclear, or is followed
    by a second number. `words` gives the units, which are English by default.
    """
    words = words or load_words()
    text = _UNSEEN.sub("", text).strip()
    dollars, rest = leading_amount(text, words)
    if dollars is not None and starts_with_amount(rest):
        raise Doubt("amount.two", given=Quote(text, _LONGEST))
    if dollars is not None and _starts_with_scale(rest, words):
        raise Doubt("amount.unclear", given=Quote(text, _LONGEST))
    return dollars, rest


def starts_with_amount(text: str) -> bool:
    return _AMOUNT.match(_plain(_UNSEEN.sub("", text[:_LONGEST]))) is not None


def leading_amount(text: str, words: Words) -> tuple[int | None, str]:
    """As `read_amount`, whatever follows the amount and its unit."""
    plain = _plain(text[: 3 * _LONGEST])
    found = _AMOUNT.match(plain)
    if not found:
        return None, text
    digits, end = found["digits"], found.end()
    given = Quote(text[:end] + text[end:].partition(" ")[0], _LONGEST)
    if "-" in found["before"]:
        raise Refusal("amount.negative", given=given)
    glued = text[end : end + 1].isalpha()
    after_scale = words.skip("thousands", text[end:]) if glued else text[end:]
    in_thousands = len(after_scale) < len(text) - end
    sign = _SIGN_AFTER.match(_plain(after_scale[:8]))
    rest = after_scale[sign.end() :] if sign else words.skip("currency", after_scale)
    unread = len(rest) == len(text) - end and _GLUED.match(plain, end)
    if unread or "+" in found["before"] or len(digits) > _LONGEST:
        raise Doubt("amount.unclear", given=given)
    if not (sign or found["before"]) and _TWO_ROUND_SUMS.fullmatch(text[:end]):
        raise Doubt("amount.two", given=given)
    if in_thousands and (number := _THOUSANDS.fullmatch(digits)):
        return int(number[1]) * 1000 + int((number[2] or "").ljust(3, "0")), rest.lstrip()
    if not in_thousands and (number := _WHOLE.fullmatch(digits)):
        return int(re.sub(r"\D", "", number["dollars"])), rest.lstrip()
    fraction = not in_thousands and _FRACTION.fullmatch(digits)
    raise Doubt("amount.fraction" if fraction else "amount.unclear", given=given)


def _starts_with_scale(text: str, words: Words) -> bool:
    scales = words.numbers.get(leading_term(text, words.numbers)[0], ())
    return words.skip("thousands", text) != text or any(int(scale) >= 100 for scale in scales)


def _plain(text: str) -> str:
    """The same length, with ASCII for digits, spaces and signs. The likes of "²" and "½" are left alone."""
    return text if text.isascii() else "".join(map(_plain_character, text))


def _plain_character(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    if unicodedata.category(char) == "Sc":
        return "$"
    if "！" <= char <= "～":
        return unicodedata.normalize("NFKC", char)
    return " " if char.isspace() else _PLAIN_SIGNS.get(char, char)
