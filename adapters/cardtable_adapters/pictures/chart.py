"""A chart's row: a label and a note, beside the cards that are their example."""

from cardtable.chat import PictureRow
from cardtable_adapters.pictures import colours
from cardtable_adapters.pictures.canvas import Box, Canvas
from cardtable_adapters.pictures.cards import Spread
from cardtable_adapters.pictures.lettering import wrap

_PADDING = 5
_INDENT = 11
_CARD_SHARE = 0.5


class Row:
    def __init__(self, row: PictureRow, width: float) -> None:
        self._width = width
        self._cards = Spread.within(width * _CARD_SHARE, row.cards, 30, 24, spare=row.spare)
        room = width - _INDENT - self._cards.width - 2 * _PADDING
        self._lines = [(line, colours.WHITE) for line in wrap(row.label, room, 16, 2)]
        self._lines += [(line, colours.CHALK) for line in wrap(row.note, room, 12, 3)]
        self._text_height = sum(line.height for line, _ in self._lines)
        self.height = max(self._text_height, self._cards.height) + 2 * _PADDING

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        box = Box(left, top, self._width, self.height)
        canvas.panel(box, 10, colours.PLAQUE)
        cards = self._cards
        cards.draw(canvas, box.right - _PADDING - cards.width, top + (self.height - cards.height) / 2)
        top += (self.height - self._text_height) / 2
        for line, colour in self._lines:
            canvas.write(line, (left + _INDENT, top + line.height / 2), colour)
            top += line.height
