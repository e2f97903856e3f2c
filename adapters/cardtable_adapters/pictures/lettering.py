"""The font, and making text fit. Sizes are points on a phone that is 360 wide."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from cardtable_adapters.pictures.stencil import Stencil

PIXELS_A_POINT = 2.5
FONT_FILE = Path(__file__).parent / "font" / "DejaVuSansCondensed-Bold.ttf"
#: Whether Pillow can join Arabic and write from right to left. It needs the system's FriBiDi for that.
SHAPES_TEXT = bool(features.check("raqm"))


@cache
def _font(pixels: int, plain: bool) -> ImageFont.FreeTypeFont:
    shaped = SHAPES_TEXT and not plain
    layout = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(FONT_FILE, pixels, layout_engine=layout)


def font(size: float, *, plain: bool = False) -> ImageFont.FreeTypeFont:
    """A `plain` font draws each character by itself, with no shaping."""
    return _font(round(size * PIXELS_A_POINT), plain)


@dataclass(frozen=True, slots=True)
class Words:
    """One line of text at a size."""

    text: str
    size: float

    @property
    def width(self) -> float:
        return _length(self.text, self.size) / PIXELS_A_POINT

    @property
    def height(self) -> float:
        return self.size * 1.25

    def stencil(self, *, rtl: bool) -> Stencil:
        """Drawn from the left end of the baseline. A line runs its language's way, whatever starts it."""
        return _stencil(self.text, self.size, rtl)


# Names, ranks and most notes come again in the next picture of their table.
@lru_cache(maxsize=8192)
def _length(text: str, size: float) -> float:
    return font(size).getlength(text)


@lru_cache(maxsize=1024)
def _stencil(text: str, size: float, rtl: bool) -> Stencil:
    em = round(size * PIXELS_A_POINT)
    margin, ascent = em // 2, em * 3 // 2
    cover = Image.new("L", (int(_length(text, size)) + 2 * margin + 1, ascent + em))
    direction = ("rtl" if rtl else "ltr") if SHAPES_TEXT else None
    ImageDraw.Draw(cover).text((margin, ascent), text, 255, font(size), "ls", direction=direction)
    return Stencil(cover, (-margin, -ascent))


def fit(text: str, width: float, size: float, smallest: float | None = None) -> Words:
    """`text` on one line: made smaller, down to `smallest`, and only then cut short."""
    words = Words(text, size)
    while words.width > width and words.size > (smallest or size):
        words = Words(text, words.size - 1)
    if words.width <= width:
        return words
    kept = _most_that_fit(text, width - Words("…", words.size).width, words.size)
    return Words(text[:kept].rstrip() + "…", words.size)


def wrap(text: str, width: float, size: float, most_lines: int) -> list[Words]:
    """`text` broken at a pause if the rest then fits, or else between words, or inside a very long one."""
    lines: list[Words] = []
    while text:
        if len(lines) == most_lines - 1 or Words(text, size).width <= width:
            return [*lines, fit(text, width, size)]
        end = max(_most_that_fit(text, width, size), 1)
        pause = max(text.rfind(" · ", 0, end + 3), text.rfind(": ", 0, end + 1) + 1)
        if pause > 0 and Words(text[pause:].lstrip(" ·"), size).width <= width:
            end = pause
        elif (space := text.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(Words(text[:end].removesuffix(" ·"), size))
        text = text[end:].lstrip().removeprefix("· ")
    return lines


def _most_that_fit(text: str, width: float, size: float) -> int:
    fits, too_many = 0, len(text) + 1
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        if Words(text[:middle], size).width <= width:
            fits = middle
        else:
            too_many = middle
    return fits
