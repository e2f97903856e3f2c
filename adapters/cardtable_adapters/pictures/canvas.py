"""A surface that is drawn on in points."""

from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from cardtable_adapters.pictures import shapes
from cardtable_adapters.pictures.lettering import PIXELS_A_POINT, SHAPES_TEXT, Words, font

_ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}
_HALF_A_CAPITAL = 0.365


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
    def __init__(self, width: float, height: float, colour: str) -> None:
        self._image = Image.new("RGB", (_pixels(width), _pixels(height)), colour)
        self._pen = ImageDraw.Draw(self._image)

    def panel(self, box: Box, radius: float, colour: str) -> None:
        """A box with round corners."""
        left, top, width, height = map(_pixels, box)
        right, bottom = left + width, top + height
        r = min(_pixels(radius), width // 2, height // 2)
        self._image.paste(colour, (left + r, top, right - r, bottom))
        self._image.paste(colour, (left, top + r, right, bottom - r))
        if r:
            for x in (left, right - 2 * r):
                for y in (top, bottom - 2 * r):
                    self._image.paste(colour, (x, y), shapes.emblem("disc", 2 * r))

    def framed(self, box: Box, radius: float, colour: str, frame: str, thickness: float) -> None:
        self.panel(box, radius, frame)
        self.panel(box.inset(thickness), radius - thickness, colour)

    def emblem(self, name: str, centre: tuple[float, float], size: float, colour: str) -> None:
        corner = _pixels(centre[0] - size / 2), _pixels(centre[1] - size / 2)
        self._image.paste(colour, corner, shapes.emblem(name, _pixels(size)))

    def lattice(self, box: Box, colour: str) -> None:
        left, top, width, height = map(_pixels, box)
        self._image.paste(colour, (left, top), shapes.lattice(width, height))

    def write(
        self,
        words: Words,
        at: tuple[float, float],
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """`at` is level with the middle of the capitals."""
        self._pen.text(
            (_pixels(at[0]), _pixels(at[1] + words.size * _HALF_A_CAPITAL)),
            words.text,
            fill=colour,
            font=font(words.size),
            anchor=_ANCHORS[align],
            # A sentence that starts with an Arabic name still runs from the left.
            direction="ltr" if SHAPES_TEXT else None,
        )

    def png(self) -> bytes:
        file = BytesIO()
        self._image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()
