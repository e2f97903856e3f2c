"""Respells a picture's text with the characters that the font can draw."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from cardtable.chat import Picture, PictureSeat, clean
from cardtable_adapters.pictures import lettering
from cardtable_adapters.wording import read_wording

WORDING = read_wording(__package__)

_LONGEST_TEXT = 300
_NEVER_A_CHARACTER = "\uffff"
_STAND_INS = {"🃏": "Joker"}


def respell(picture: Picture) -> Picture:
    """A player whose name cannot be drawn is called by their seat, wherever the picture names them."""
    names = {seat.name: shown_name(seat) for seat in picture.seats}
    changed = sorted((name for name in names if name and names[name] != name), key=len, reverse=True)

    def text(words: str) -> str:
        if changed:
            words = re.sub("|".join(map(re.escape, changed)), lambda found: names[found[0]], words)
        return drawable(words.replace("\n", " · "))

    seats = tuple(
        replace(
            seat,
            name=shown_name(seat),
            stack=drawable(seat.stack),
            note=text(seat.note),
            gauge=seat.gauge and replace(seat.gauge, label=text(seat.gauge.label)),
        )
        for seat in picture.seats
    )
    return Picture(text(picture.title), seats, picture.cards, text(picture.caption))


def drawable(text: str) -> str:
    """`text` on one line. Letters that the font lacks become one "…", and symbols are left out."""
    spelled = "".join(_spell(char) for char in unicodedata.normalize("NFC", clean(text, _LONGEST_TEXT)))
    return clean(re.sub("…( ?…)+", "…", spelled), _LONGEST_TEXT)


def shown_name(seat: PictureSeat) -> str:
    name = drawable(seat.name)
    kept = sum(char.isalpha() for char in name)
    lost = sum(char.isalpha() and _spell(char) == "…" for char in seat.name)
    if name and (name == seat.name or kept >= (2 if lost else 1)):
        return name
    return stand_in(seat)


def stand_in(seat: PictureSeat) -> str:
    return WORDING["seat"].format(number=seat.number)


@lru_cache(maxsize=4096)
def _spell(char: str) -> str:
    if char in _STAND_INS:
        return _STAND_INS[char]
    # The second form turns the likes of "𝓐" and "Ａ" into "A".
    for form in (char, unicodedata.normalize("NFKC", char)):
        if all(map(_can_draw, form)):
            return form
    return "…" if char.isalpha() else ""


def _can_draw(char: str) -> bool:
    if not lettering.SHAPES_TEXT and unicodedata.bidirectional(char) in ("R", "AL"):
        return False
    return _glyph(char) != _glyph(_NEVER_A_CHARACTER)


def _glyph(char: str) -> bytes:
    return bytes(lettering.font(10, plain=True).getmask(char))
