"""Respells a picture's text with the characters that the font can draw."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from cardtable.chat import Picture, PictureSeat, clean
from cardtable.chat.languages import is_right_to_left
from cardtable_adapters.pictures import lettering
from cardtable_adapters.pictures.direction import is_rtl_letter, isolate_figures, isolate_name
from cardtable_adapters.pictures.wording import words

_LONGEST_TEXT = 300
_NEVER_A_CHARACTER = "\uffff"
# While a text is respelled, this rare letter holds the place of each name in it.
_NAME_HOLDER = "\u01c2"


def respell(picture: Picture) -> Picture:
    """A player whose name cannot be drawn is called by their seat, wherever the picture names them."""
    language, rtl = picture.language, is_right_to_left(picture.language)
    names = {seat.name: isolate_name(shown_name(seat, language), rtl=rtl) for seat in picture.seats}
    changed = sorted((name for name in names if name and names[name] != name), key=len, reverse=True)
    a_name = re.compile(rf"(?<![\w$])({'|'.join(map(re.escape, changed)) or '(?!)'})(?!\w)")

    def text(written: str) -> str:
        parts = a_name.split(written.replace("\n", " · "))
        held = _NAME_HOLDER.join(part.replace(_NAME_HOLDER, "") for part in parts[::2])
        spelled = isolate_figures(drawable(held.replace("🃏", words(language, "joker"))), rtl=rtl)
        named = iter(parts[1::2])
        return re.sub(_NAME_HOLDER, lambda _: names[next(named)], spelled)

    seats = tuple(
        replace(
            seat,
            name=isolate_name(shown_name(seat, language), rtl=rtl),
            stack=isolate_figures(drawable(seat.stack), rtl=rtl),
            note=text(seat.note),
            gauge=seat.gauge and replace(seat.gauge, label=text(seat.gauge.label)),
        )
        for seat in picture.seats
    )
    rows = tuple(replace(row, label=text(row.label), note=text(row.note)) for row in picture.rows)
    return replace(picture, title=text(picture.title), seats=seats, rows=rows, caption=text(picture.caption))


def drawable(text: str) -> str:
    """`text` on one line. Letters that the font lacks become one "…", and symbols are left out."""
    spelled = "".join(_spell(char) for char in unicodedata.normalize("NFC", clean(text, _LONGEST_TEXT)))
    return clean(re.sub("…( ?…)+", "…", spelled), _LONGEST_TEXT)


def shown_name(seat: PictureSeat, language: str = "en") -> str:
    name = drawable(seat.name)
    kept = sum(char.isalpha() for char in name)
    lost = sum(char.isalpha() and _spell(char) == "…" for char in seat.name)
    if name and (name == seat.name or kept >= (2 if lost else 1)):
        return name
    return stand_in(seat, language)


def stand_in(seat: PictureSeat, language: str = "en") -> str:
    return drawable(words(language, "seat", number=seat.number))


@lru_cache(maxsize=4096)
def _spell(char: str) -> str:
    # The second form turns the likes of "𝓐" and "Ａ" into "A".
    for form in (char, unicodedata.normalize("NFKC", char)):
        if all(map(_can_draw, form)):
            return form
    return "…" if char.isalpha() else ""


def _can_draw(char: str) -> bool:
    if not lettering.SHAPES_TEXT and is_rtl_letter(char):
        return False
    return _glyph(char) != _glyph(_NEVER_A_CHARACTER)


def _glyph(char: str) -> bytes:
    return bytes(lettering.font(10, plain=True).getmask(char))
