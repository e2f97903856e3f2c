"""The art. Each shape is a mask, drawn large and shrunk, because Pillow does not smooth edges."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from PIL import Image, ImageDraw

from cardtable_adapters.pictures.stencil import Stencil

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = list[Point]

_OVERSIZE = 4


def _curve(*points: Point) -> Outline:
    """A chain of cubic Bézier curves: a start, then two handles and an end for each."""

    def steps() -> Iterator[Point]:
        for start in range(0, len(points) - 1, 3):
            for t in (step / 16 for step in range(17)):
                weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
                pulls = list(zip(weights, points[start : start + 4], strict=True))
                yield sum(w * x for w, (x, _) in pulls), sum(w * y for w, (_, y) in pulls)

    return list(steps())


def _mirrored(half: Outline) -> Outline:
    return half + [(100 - x, y) for x, y in reversed(half)]


def _disc(x: float, y: float, radius: float) -> Outline:
    angles = (step * math.tau / 64 for step in range(64))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


_STEM = _mirrored(_curve((48, 45), (48, 75), (44, 90), (32, 100)))
_HAT = _curve((50, 12), (40, 24), (37, 36), (37, 48), (30, 30), (14, 28), (7, 48))
_HAT += _curve((7, 48), (20, 44), (25, 60), (24, 78))

# In a square of 100.
_OUTLINES: dict[str, list[Outline]] = {
    "♥": [_mirrored(_curve((50, 26), (42, -4), (2, -2), (2, 32), (2, 56), (34, 74), (50, 99)))],
    "♠": [_mirrored(_curve((50, 0), (36, 22), (5, 36), (5, 60), (5, 86), (42, 88), (50, 62))), _STEM],
    "♦": [_mirrored(_curve((50, 0), (38, 20), (24, 36), (10, 50), (24, 64), (38, 80), (50, 100)))],
    "♣": [_disc(50, 23, 22), _disc(23, 59, 22), _disc(77, 59, 22), _disc(50, 50, 12), _STEM],
    "hat": [_mirrored(_HAT), _box(22, 83, 78, 95)],
    "bells": [_disc(50, 9, 8), _disc(8, 55, 8), _disc(92, 55, 8)],
    "crown": [
        _mirrored([(50, 16), (32, 52), (6, 30), (16, 76)]),
        *(_box(16, 82, 84, 92), _disc(50, 14, 8), _disc(7, 28, 7), _disc(93, 28, 7)),
    ],
    "pointer": [[(20, 8), (90, 50), (20, 92)]],
    "cross": [[(10, 24), (24, 10), (90, 76), (76, 90)], [(76, 10), (90, 24), (24, 90), (10, 76)]],
    "dash": [_box(10, 40, 90, 60)],
    "star": [_mirrored(_curve((50, 0), (46, 34), (34, 46), (0, 50), (34, 54), (46, 66), (50, 100)))],
    "disc": [_disc(50, 50, 50)],
}


def _smooth(width: int, height: int, paint: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    mask = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
    paint(ImageDraw.Draw(mask))
    return mask.reduce(_OVERSIZE)


def _emblem(name: str, pixels: int) -> Image.Image:
    scale = pixels * _OVERSIZE / 100

    def paint(pen: ImageDraw.ImageDraw) -> None:
        for outline in _OUTLINES[name]:
            pen.polygon([(x * scale, y * scale) for x, y in outline], fill=255)

    return _smooth(pixels, pixels, paint)


@lru_cache(maxsize=128)
def emblem(name: str, pixels: int, mirrored: bool = False) -> Stencil:
    cover = _emblem(name, pixels)
    return Stencil(cover.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else cover)


@lru_cache(maxsize=256)
def panel(width: int, height: int, radius: int) -> Stencil:
    cover = Image.new("L", (width, height), 255)
    lefts, tops = (0, width - radius), (0, height - radius)
    for quarter, (y, x) in zip(_quarters(radius), product(tops, lefts), strict=True):
        cover.paste(quarter, (x, y))
    return Stencil(cover)


@lru_cache(maxsize=64)
def corners(radius: int) -> tuple[Stencil, ...]:
    return tuple(map(Stencil, _quarters(radius)))


@lru_cache(maxsize=64)
def _quarters(radius: int) -> tuple[Image.Image, ...]:
    """Of a disc: top left, top right, bottom left and bottom right."""
    disc, starts = _emblem("disc", 2 * radius), (0, radius)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in starts for x in starts)


@lru_cache(maxsize=8)
def lattice(width: int, height: int) -> Stencil:
    """The pattern on the back of a card."""

    def paint(pen: ImageDraw.ImageDraw) -> None:
        across, down = width * _OVERSIZE, height * _OVERSIZE
        step = across / 3
        for n in range(-6, 4):
            pen.line((n * step, 0, n * step + down, down), fill=255, width=across // 40)
            pen.line((across - n * step, 0, across - n * step - down, down), fill=255, width=across // 40)

    return Stencil(_smooth(width, height, paint))
