"""A shape or a line of text, ready to be painted in any colour."""

import re

from PIL import Image

from cardtable_adapters.pictures.palette import STEPS, blend

_STEP_OF = bytes(round(cover * STEPS / 255) for cover in range(256))
_TOUCHED = b"\0" + b"\xff" * 255
_SOFT_EDGE = re.compile(b"[\x01-%c]" % (STEPS - 1))


class Stencil:
    """Made from `cover`, a grey image whose first pixel lies at `corner` from the point of drawing.

    `edge` is a pixel on the outline, where the colour beneath can be read.
    """

    def __init__(self, cover: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
        left, top, *_ = box = cover.getbbox() or (0, 0, 1, 1)
        cover = cover.crop(box)
        self._steps = cover.tobytes().translate(_STEP_OF)
        self._painted: dict[tuple[int, str], Image.Image] = {}
        soft = _SOFT_EDGE.search(self._steps)
        down, across = divmod(soft.start() if soft else 0, cover.width)
        self.mask = Image.frombytes("1", cover.size, self._steps.translate(_TOUCHED), "raw", "1;8")
        self.corner = corner[0] + left, corner[1] + top
        self.edge = self.corner[0] + across, self.corner[1] + down

    def painted(self, beneath: int, ink: str) -> Image.Image:
        """Places in the palette, to be pasted through `mask`."""
        if (beneath, ink) not in self._painted:
            places = self._steps.translate(blend(beneath, ink))
            self._painted[beneath, ink] = Image.frombytes("L", self.mask.size, places)
        return self._painted[beneath, ink]
