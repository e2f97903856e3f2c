"""A seat's plaque: number, name, stack, note, gauge and cards."""

from typing import NamedTuple

from cardtable.chat import Gauge, PictureSeat
from cardtable_adapters.pictures import colours
from cardtable_adapters.pictures.canvas import Box, Canvas
from cardtable_adapters.pictures.cards import Spread
from cardtable_adapters.pictures.lettering import Words, fit, wrap
from cardtable_adapters.pictures.spelling import drawable
from cardtable_adapters.pictures.wording import words

_PADDING = 5
_BADGE_COLUMN = 36
_NAME_LINE = 20
_GAUGE_LINE = 14
_LABEL_SHARE = 0.48
_CARD_WIDTH = 32
_NARROWEST_CARD = 24
_MOST_CARDS_BESIDE = 4
_WIDEST_CARD_COLUMN = 108


class _Look(NamedTuple):
    """Each mood has its own `emblem`, so that colour is never the only sign of it."""

    plaque: str
    frame: str | None
    name: str
    note: str
    stack: str
    emblem: str | None


_LOOKS = {
    "playing": _Look(colours.PLAQUE, None, colours.WHITE, colours.CHALK, colours.GOLD, None),
    "turn": _Look(colours.PLAQUE, colours.WHITE, colours.WHITE, colours.CHALK, colours.GOLD, "pointer"),
    "winner": _Look(colours.PLAQUE_WINNER, colours.GOLD, colours.GOLD, colours.WHITE, colours.GOLD, "crown"),
    "folded": _Look(colours.PLAQUE_FADED, None, colours.FADED, colours.FADED, colours.FADED, "dash"),
    "out": _Look(colours.PLAQUE_FADED, None, colours.FADED, colours.FADED, colours.FADED, "cross"),
}


class Plaque:
    """A few cards lie beside the text, and a longer hand lies under it."""

    def __init__(self, seat: PictureSeat, width: float, widest: Spread) -> None:
        self._seat = seat
        self._width = width
        self._look = _LOOKS[seat.mood]
        inner = width - _BADGE_COLUMN - _PADDING
        self._beside = len(seat.cards) <= _MOST_CARDS_BESIDE
        largest = widest.card_width if self._beside else _CARD_WIDTH
        self._cards = Spread.within(inner, seat.cards, largest, _NARROWEST_CARD)
        self._card_column = widest.width
        self._text_width = inner - (widest.width + _PADDING + 2 if widest.rows else 2)
        self._notes = wrap(seat.note, self._text_width if self._beside else inner, 13, 3)
        if seat.gauge and _label(seat.gauge, self._text_width) is None:
            self._notes.append(fit(seat.gauge.label, self._text_width, 12, 10))
        self._text_height = _NAME_LINE + sum(note.height for note in self._notes)
        self._text_height += _GAUGE_LINE if seat.gauge else 0
        if self._beside:
            self.height = max(self._text_height, self._cards.height, 34) + 2 * _PADDING
        else:
            self.height = self._text_height + 3 + self._cards.height + 2 * _PADDING

    @staticmethod
    def widest(seats: tuple[PictureSeat, ...]) -> Spread:
        """The longest hand that lies beside its text. All plaques follow it, so stacks and cards line up."""
        beside = [seat.cards for seat in seats if len(seat.cards) <= _MOST_CARDS_BESIDE]
        longest = max(beside, key=len, default=())
        return Spread.within(_WIDEST_CARD_COLUMN, longest, _CARD_WIDTH, _NARROWEST_CARD)

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        box, look = Box(left, top, self._width, self.height), self._look
        if look.frame:
            canvas.framed(box, 10, look.plaque, look.frame, 2)
        else:
            canvas.panel(box, 10, look.plaque)
        self._badge(canvas, left + _BADGE_COLUMN / 2 + 1, top + self.height / 2)
        left += _BADGE_COLUMN
        if self._beside:
            self._text(canvas, left, top + (self.height - self._text_height) / 2)
            spare = self.height - self._cards.height
            self._cards.draw(canvas, box.right - _PADDING - self._card_column, top + spare / 2)
        else:
            self._text(canvas, left, top + _PADDING)
            self._cards.draw(canvas, left, top + self.height - _PADDING - self._cards.height)

    def _badge(self, canvas: Canvas, x: float, y: float) -> None:
        look = self._look
        if look.emblem:
            canvas.emblem(look.emblem, (x, y - 11), 16 if look.frame else 11, look.name)
            y += 8
        canvas.emblem("disc", (x, y), 19, look.name)
        canvas.write(
            fit(drawable(words(canvas.language, "number", number=self._seat.number)), 16, 13, 8),
            (x, y),
            colours.PLAQUE,
            "centre",
        )

    def _text(self, canvas: Canvas, left: float, top: float) -> None:
        seat, look, width = self._seat, self._look, self._text_width
        stack = fit(seat.stack, width * 0.55, 16, 11)
        name = fit(seat.name, width - stack.width - 8, 17, 13)
        middle = top + _NAME_LINE / 2
        canvas.write(name, (left, middle), look.name)
        canvas.write(stack, (left + width, middle), look.stack, "right")
        top += _NAME_LINE
        for note in self._notes:
            canvas.write(note, (left, top + note.height / 2 - 1), look.note)
            top += note.height
        if seat.gauge:
            _gauge(canvas, seat.gauge, Box(left, top, width, _GAUGE_LINE), look.note)


def _label(gauge: Gauge, width: float) -> Words | None:
    """None if it is too long to lie beside its bar."""
    label = fit(gauge.label, width * _LABEL_SHARE, 12, 10)
    return label if label.text == gauge.label else None


def _gauge(canvas: Canvas, gauge: Gauge, box: Box, colour: str) -> None:
    middle = box.top + box.height / 2 - 1
    figures = fit(
        drawable(words(canvas.language, "gauge", value=gauge.value, most=gauge.most)), box.width * 0.3, 12, 8
    )
    if label := _label(gauge, box.width):
        canvas.write(label, (box.left, middle), colour)
    canvas.write(figures, (box.right, middle), colour, "right")
    # Bars start and end at the same place on every plaque, so that they can be compared.
    start = box.left + (box.width * _LABEL_SHARE + 3 if gauge.label else 0)
    end = box.right - max(figures.width, Words("100/100", 12).width) - 4
    track = Box(start, middle - 4, end - start, 8)
    canvas.panel(track, 4, colours.TRACK)
    if gauge.value > 0 and gauge.most > 0:
        share = min(gauge.value / gauge.most, 1)
        fill = colours.GREEN if share > 0.5 else colours.GOLD if share > 0.2 else colours.ORANGE
        canvas.panel(track._replace(width=max(track.width * share, 3)), 4, fill)
