"""The one palette of all pictures. Drawing straight into it spares reducing a full-colour image."""

from functools import cache, partial
from math import dist
from typing import TypeAlias

from PIL import ImageColor

from cardtable_adapters.pictures.colours import NEIGHBOURS

Rgb: TypeAlias = tuple[int, ...]

#: A smooth edge has this many steps from the colour beneath to the ink.
STEPS = 6


def _mixes(beneath: Rgb, ink: Rgb) -> list[Rgb]:
    ends = list(zip(beneath, ink, strict=True))
    return [tuple((a * (STEPS - n) + b * n) // STEPS for a, b in ends) for n in range(STEPS + 1)]


COLOURS = list(
    dict.fromkeys(
        mix
        for beneath, inks in NEIGHBOURS.items()
        for ink in inks
        for mix in _mixes(ImageColor.getrgb(beneath), ImageColor.getrgb(ink))
    )
)
PALETTE = b"".join(map(bytes, COLOURS))
_PLACES = {rgb: place for place, rgb in enumerate(COLOURS)}


@cache
def place_of(colour: str) -> int:
    return _nearest(ImageColor.getrgb(colour))


@cache
def blend(beneath: int, ink: str) -> bytes:
    """A table for `bytes.translate`, from each step of an edge to its place in the palette."""
    return bytes(map(_nearest, _mixes(COLOURS[beneath], ImageColor.getrgb(ink)))).ljust(256, b"\0")


def _nearest(rgb: Rgb) -> int:
    return _PLACES[rgb if rgb in _PLACES else min(COLOURS, key=partial(dist, rgb))]
