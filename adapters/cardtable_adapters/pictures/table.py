"""The whole picture, from the top down: title, middle cards, caption, and seats or a chart's rows."""

from cardtable.chat import Picture
from cardtable_adapters.pictures import colours
from cardtable_adapters.pictures.canvas import Box, Canvas
from cardtable_adapters.pictures.cards import Spread
from cardtable_adapters.pictures.chart import Row
from cardtable_adapters.pictures.lettering import Words, wrap
from cardtable_adapters.pictures.seats import Plaque
from cardtable_adapters.pictures.spelling import respell

WIDTH = 360
_MARGIN = 16
_INNER = WIDTH - 2 * _MARGIN
_GAP = 9
_SEAT_GAP = 3
_CAPTION_PADDING = 5


def png(picture: Picture) -> bytes:
    picture = respell(picture)
    title = wrap(picture.title, _INNER - 16, 19, 2)
    cards = Spread.within(_INNER - 8, picture.cards, *((56, 36) if picture.seats else (88, 50)))
    caption = wrap(picture.caption, _INNER - 32, 15 if picture.seats else 17, 4)
    widest = Plaque.widest(picture.seats)
    plaques: list[Plaque | Row] = [Plaque(seat, _INNER, widest) for seat in picture.seats]
    plaques += [Row(row, _INNER) for row in picture.rows]

    heights = [
        sum(line.height for line in title),
        cards.height,
        sum(line.height for line in caption) + 2 * _CAPTION_PADDING if caption else 0,
        sum(plaque.height + _SEAT_GAP for plaque in plaques) - _SEAT_GAP if plaques else 0,
    ]
    tops = [_MARGIN + 1 + sum(height + _GAP for height in heights[:n] if height) for n in range(5)]
    canvas = _felt(max(tops[4] - _GAP + _MARGIN, 60), picture.language)

    _centred(canvas, title, tops[0], colours.WHITE)
    cards.draw(canvas, (WIDTH - cards.width) / 2, tops[1], centred=True)
    if caption:
        width = max(line.width for line in caption) + 28
        canvas.framed(
            Box((WIDTH - width) / 2, tops[2], width, heights[2]), 15, colours.SHADOW, colours.FELT_LINE, 1
        )
        _centred(canvas, caption, tops[2] + _CAPTION_PADDING, colours.GOLD)
    top = tops[3]
    for plaque in plaques:
        plaque.draw(canvas.in_reading_order(), _MARGIN, top)
        top += plaque.height + _SEAT_GAP
    return canvas.png()


def _felt(height: float, language: str) -> Canvas:
    canvas = Canvas(WIDTH, height, colours.RAIL, language)
    edge = Box(0, 0, WIDTH, height)
    canvas.panel(edge.inset(4), 22, colours.RAIL_SHINE)
    canvas.framed(edge.inset(6), 20, colours.FELT, colours.SHADOW, 2)
    return canvas


def _centred(canvas: Canvas, lines: list[Words], top: float, colour: str) -> None:
    for n, line in enumerate(lines):
        canvas.write(line, (WIDTH / 2, top + (n + 0.5) * line.height), colour, "centre")
