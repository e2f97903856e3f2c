"""Playing cards, and rows of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable_adapters.pictures import colours
from cardtable_adapters.pictures.canvas import Box, Canvas
from cardtable_adapters.pictures.lettering import fit, wrap
from cardtable_adapters.pictures.spelling import drawable
from cardtable_adapters.pictures.wording import words

_SUITS = {"♠": colours.INK, "♣": colours.INK, "♥": colours.RED, "♦": colours.RED}
_TALLNESS = 1.38
_GAP = 0.09
_MOST_CARDS = 54
# From this width a card has room for a corner index and a border.
_LARGE = 50


@dataclass(frozen=True, slots=True)
class Spread:
    """Cards side by side, in as many rows as they need. None covers another."""

    rows: tuple[Sequence[str], ...]
    card_width: float
    #: So many of the last cards are dimmed.
    spare: int = 0

    @classmethod
    def within(
        cls, width: float, faces: Sequence[str], largest: float, smallest: float, spare: int = 0
    ) -> "Spread":
        if not faces:
            return cls((), largest)
        if len(faces) > _MOST_CARDS:
            faces = (*faces[: _MOST_CARDS - 1], f"+{len(faces) - _MOST_CARDS + 1}")
        rows = math.ceil(len(faces) / int((width / smallest + _GAP) / (1 + _GAP)))
        each = math.ceil(len(faces) / rows)
        card_width = min(largest, int(width / (each * (1 + _GAP) - _GAP)))
        return cls(
            tuple(faces[start : start + each] for start in range(0, len(faces), each)), card_width, spare
        )

    @property
    def width(self) -> float:
        return self._width_of(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> float:
        return max(self.card_width * (len(self.rows) * (_TALLNESS + _GAP) - _GAP), 0)

    def draw(self, canvas: Canvas, left: float, top: float, *, centred: bool = False) -> None:
        canvas, left = canvas.unmirrored(left, self.width)
        width, to_come = self.card_width, sum(map(len, self.rows))
        for down, row in enumerate(self.rows):
            start = left + (self.width - self._width_of(row)) / 2 * centred
            for across, face in enumerate(row):
                x, y = start + across * width * (1 + _GAP), top + down * width * (_TALLNESS + _GAP)
                paper = colours.PAPER if to_come > self.spare else colours.PAPER_SPARE
                _card(canvas, Box(x, y, width, width * _TALLNESS), face, paper)
                to_come -= 1

    def _width_of(self, row: Sequence[str]) -> float:
        return self.card_width * (len(row) * (1 + _GAP) - _GAP)


def _card(canvas: Canvas, box: Box, face: str, paper: str) -> None:
    if box.width >= _LARGE:
        canvas.panel(box._replace(top=box.top + 2.5), box.width * 0.11, colours.SHADOW)
    canvas.panel(box, box.width * 0.11, paper)
    face = face.replace("\ufe0f", "")
    if face == "?":
        _back(canvas, box)
    elif face == "🃏":
        _joker(canvas, box)
    elif 2 <= len(face) <= 3 and face[-1] in _SUITS:
        _suited(canvas, box, drawable(face[:-1]), face[-1])
    else:
        _worded(canvas, box, drawable(face) or "…")


def _back(canvas: Canvas, box: Box) -> None:
    canvas.panel(box.inset(box.width * 0.06), box.width * 0.07, colours.BLUE)
    canvas.lattice(box.inset(box.width * 0.12), colours.BLUE_LINE)
    canvas.emblem("disc", box.at(0.5, 0.5), box.width * 0.56, colours.BLUE)
    canvas.emblem("star", box.at(0.5, 0.5), box.width * 0.46, colours.GOLD)


def _joker(canvas: Canvas, box: Box) -> None:
    canvas.emblem("hat", box.at(0.5, 0.38), box.width * 0.8, colours.PURPLE)
    canvas.emblem("bells", box.at(0.5, 0.38), box.width * 0.8, colours.RED)
    name = drawable(words(canvas.language, "joker_card"))
    canvas.write(
        fit(name, box.width * 0.94, box.width * 0.26, 5), box.at(0.5, 0.82), colours.PURPLE, "centre"
    )


def _suited(canvas: Canvas, box: Box, rank: str, suit: str) -> None:
    colour, width = _SUITS[suit], box.width
    if width >= _LARGE:
        canvas.write(fit(rank, width * 0.8, width * 0.48, 8), box.at(0.1, 0.21), colour)
        canvas.emblem(suit, box.at(0.59, 0.69), width * 0.6, colour)
    else:
        canvas.write(fit(rank, width * 0.9, width * 0.6, 8), box.at(0.5, 0.26), colour, "centre")
        canvas.emblem(suit, box.at(0.5, 0.72), width * 0.54, colour)


def _worded(canvas: Canvas, box: Box, text: str) -> None:
    """A rank with no suit, or whatever a plug-in prints on its cards."""
    width = box.width
    short = len(text) <= 2
    if short and width >= _LARGE:
        canvas.framed(box.inset(width * 0.06), width * 0.07, colours.PAPER, colours.PAPER_EDGE, 1.2)
        for corner in (box.at(0.2, 0.15), box.at(0.8, 0.85)):
            canvas.emblem("disc", corner, width * 0.09, colours.BLUE_LINE)
    room, smallest = width * (0.8 if width >= _LARGE else 0.9), max(8, width * 0.14)
    lines = [fit(text, room * (0.92 if short else 1), width * 0.66, smallest)]
    if lines[0].text != text:
        lines = wrap(text, room, lines[0].size, 4)
    x, y = box.at(0.5, 0.5)
    for n, line in enumerate(lines):
        canvas.write(line, (x, y + (n - (len(lines) - 1) / 2) * line.height), colours.INK, "centre")
