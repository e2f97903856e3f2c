"""Keeps names, cards and amounts in one piece on a line that runs the other way."""

import re
import unicodedata

from cardtable_adapters.pictures import lettering

_LEFT_TO_RIGHT, _OWN_WAY, _END = "\u2066", "\u2068", "\u2069"
_UNBREAKABLE_SPACE = "\u00a0"

_CARD = r"(?:10|[2-9AKQJT])[♠♥♦♣]"
_AMOUNT = r"[+−-]?\$?\d+(?:[,.٬٫]\d+)*[$%٪]?"
_SPACE_IN_AN_AMOUNT = re.compile(r"(?<=\d) (?=\d{3}\b|\$(?!\d))")
_FIGURES = re.compile(rf"(?<!\w)(?:{_CARD}(?: {_CARD})*|{_AMOUNT}(?:/{_AMOUNT})*(?!\w))")


def isolate_name(name: str, *, rtl: bool) -> str:
    if not lettering.SHAPES_TEXT or not (rtl or any(map(is_rtl_letter, name))):
        return name
    return _isolated(_OWN_WAY, name)


def isolate_figures(text: str, *, rtl: bool) -> str:
    """Cards and amounts run from the left in every language, and no line breaks inside "1 200 $"."""
    text = _SPACE_IN_AN_AMOUNT.sub(_UNBREAKABLE_SPACE, text)
    return _FIGURES.sub(lambda found: _isolated(_LEFT_TO_RIGHT, found[0]), text) if rtl else text


def is_rtl_letter(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _isolated(start: str, text: str) -> str:
    return start + text.replace(" ", _UNBREAKABLE_SPACE) + _END
