"""A surface that is drawn on in points."""

from copy import copy
from io import BytesIO
from typing import Literal, NamedTuple, cast

from PIL import Image

from cardtable.chat.languages import is_right_to_left
from cardtable_adapters.pictures import shapes
from cardtable_adapters.pictures.lettering import PIXELS_A_POINT, Words
from cardtable_adapters.pictures.palette import PALETTE, place_of
from cardtable_adapters.pictures.stencil import Stencil

_ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}
_HALF_A_CAPITAL = 0.365
# zlib's usual 6 takes three times as long, for a file that is a fifth smaller.
_COMPRESSION = 2
# Up to this many pixels, one stencil costs less than four corners and what lies between.
_SMALL_PANEL = 12_000


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def at(self, across: float, down: float) -> tuple[float, float]:
        """The point that is these fractions of the way across and down."""
        return self.left + self.width * across, self.top + self.height * down


def _pixels(points: float) -> int:
    return round(points * PIXELS_A_POINT)


class Canvas:
    """`language` is that of the picture's words."""

    def __init__(self, width: float, height: float, colour: str, language: str = "en") -> None:
        self.language = language
        self._image = Image.new("L", (_pixels(width), _pixels(height)), place_of(colour))
        self._width = width
        self._rtl = is_right_to_left(language)
        self._mirrored = False

    def in_reading_order(self) -> "Canvas":
        """The same surface, on which "left" is the side where a line starts."""
        view = copy(self)
        view._mirrored = self._rtl
        return view

    def unmirrored(self, left: float, width: float) -> tuple["Canvas", float]:
        """The surface and the left edge for something that looks the same in every language."""
        view = copy(self)
        view._mirrored = False
        return view, self._left(left, width)

    def panel(self, box: Box, radius: float, colour: str) -> None:
        """A box with round corners."""
        left, top, width, height = map(_pixels, box._replace(left=self._left(box.left, box.width)))
        right, bottom = left + width, top + height
        r = min(_pixels(radius), width // 2, height // 2)
        if r <= 0:
            return
        if width * height <= _SMALL_PANEL:
            self._paint(shapes.panel(width, height, r), (left, top), colour)
            return
        places = ((left, top), (right - r, top), (left, bottom - r), (right - r, bottom - r))
        for corner, at in zip(shapes.corners(r), places, strict=True):
            self._paint(corner, at, colour)
        self._image.paste(place_of(colour), (left + r, top, right - r, top + r))
        self._image.paste(place_of(colour), (left, top + r, right, bottom - r))
        self._image.paste(place_of(colour), (left + r, bottom - r, right - r, bottom))

    def framed(self, box: Box, radius: float, colour: str, frame: str, thickness: float) -> None:
        self.panel(box, radius, frame)
        self.panel(box.inset(thickness), radius - thickness, colour)

    def emblem(self, name: str, centre: tuple[float, float], size: float, colour: str) -> None:
        corner = _pixels(self._left(centre[0] - size / 2, size)), _pixels(centre[1] - size / 2)
        self._paint(shapes.emblem(name, _pixels(size), self._mirrored), corner, colour)

    def lattice(self, box: Box, colour: str) -> None:
        left, top, width, height = map(_pixels, box._replace(left=self._left(box.left, box.width)))
        self._paint(shapes.lattice(width, height), (left, top), colour)

    def write(
        self,
        words: Words,
        at: tuple[float, float],
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """`at` is level with the middle of the capitals."""
        if words.text:
            left = self._left(at[0] - words.width * _ALIGNMENTS[align], words.width)
            baseline = at[1] + words.size * _HALF_A_CAPITAL
            self._paint(words.stencil(rtl=self._rtl), (_pixels(left), _pixels(baseline)), colour)

    def png(self) -> bytes:
        """Ends the drawing."""
        file = BytesIO()
        self._image.putpalette(PALETTE)
        self._image.save(file, "PNG", compress_level=_COMPRESSION)
        return file.getvalue()

    def _left(self, left: float, width: float) -> float:
        return self._width - left - width if self._mirrored else left

    def _paint(self, stencil: Stencil, at: tuple[int, int], colour: str) -> None:
        """The edge is smoothed against one colour, so a stencil should not lie across two."""
        x, y = at
        width, height = self._image.size
        edge = min(max(x + stencil.edge[0], 0), width - 1), min(max(y + stencil.edge[1], 0), height - 1)
        painted = stencil.painted(cast(int, self._image.getpixel(edge)), colour)
        self._image.paste(painted, (x + stencil.corner[0], y + stencil.corner[1]), stencil.mask)
