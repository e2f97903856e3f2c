"""Sums of money as people type them. Money is never guessed."""

import re
import unicodedata

from cardtable.plugin.moves import Refusal
from cardtable.plugin.phrases import Quote

_LONGEST = 24
_NUMERIC = re.compile(r"[-−–+]?\s?\$?\s?[-−–+]?[.,]?\d")
_TOKEN = re.compile(r"(?P<sign>[-−–]?)\s?\$?\s?(?P<body>\d{1,3}(?: \d{3})+(?!\S*\d)\S*|\S+)")
_PLAIN = re.compile(r"[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*")
_THOUSANDS = re.compile(r"([0-9]+)(?:[.,]([0-9]{1,3}))?k")
_UNIT = re.compile(r"(?:\$(?!\s?\d)|dollars?\b|bucks\b)\s*", re.IGNORECASE)
_LOOSE_SCALE = re.compile(r"(?:k|m|thousand|hundred|million|grand|percent|x)\b|%", re.IGNORECASE)


def read_amount(text: str) -> tuple[int | None, str]:
    """The whole dollars that `text` starts with, and the rest. With no number there, None and `text`.

    Raises `Refusal` for what looks like a number but is negative, fractional or unclear, or is followed
    by a second number.
    """
    text = _narrow(text.strip())
    if not _NUMERIC.match(text):
        return None, text
    token = _TOKEN.match(text)
    assert token is not None
    given = Quote(token[0], _LONGEST)
    body = token["body"].lower().rstrip(".,!?;:").removesuffix("$")
    if token["sign"] or body.startswith(("-", "−", "–")):
        raise Refusal("amount.negative", given=given)
    dollars = _dollars(body) if len(body) <= _LONGEST else None
    if dollars is None:
        fraction = re.fullmatch(r"[0-9,]*[.,][0-9]+k?", body)
        raise Refusal("amount.fraction" if fraction else "amount.unclear", given=given)
    rest = text[token.end() :].lstrip()
    if unit := _UNIT.match(rest):
        rest = rest[unit.end() :]
    if _NUMERIC.match(rest):
        raise Refusal("amount.two", given=Quote(text, _LONGEST))
    if _LOOSE_SCALE.match(rest):
        raise Refusal("amount.unclear", given=Quote(text, _LONGEST))
    return dollars, rest


def _narrow(text: str) -> str:
    """Turns full-width forms and odd spaces into ASCII, and leaves the likes of "²" and "½" alone."""
    if text.isascii():
        return text
    return "".join(
        unicodedata.normalize("NFKC", char) if "！" <= char <= "～" else " " if char.isspace() else char
        for char in text
    )


def _dollars(body: str) -> int | None:
    if _PLAIN.fullmatch(body):
        return int(body)
    if grouped := _GROUPED.fullmatch(body):
        return int(body.replace(grouped[1], ""))
    if thousands := _THOUSANDS.fullmatch(body):
        return int(thousands[1]) * 1000 + int((thousands[2] or "").ljust(3, "0"))
    return None
