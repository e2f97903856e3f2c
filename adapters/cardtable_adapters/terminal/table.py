"""A table's picture, drawn as text."""

import re
from collections.abc import Iterator
from itertools import accumulate

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from cardtable.chat import Gauge, Picture, PictureSeat
from cardtable_adapters.terminal.text import cards_text, safe

_MOODS = {
    "playing": (" ", ""),
    "turn": (">", "bold"),
    "winner": ("*", "bold yellow"),
    "folded": ("-", "dim"),
    "out": ("x", "dim"),
}
_BAR = 8
_GAP = "  "
_FRAME = 4
_INDENT = 4
_WORD = re.compile(r"\d+(?:,\d+)+|[^\s:·=,.()/]+")


def table_text(picture: Picture, width: int) -> RenderableType:
    seats = Group(*_rows(picture, width - _FRAME))
    middle = Text(_GAP).join(
        part for part in (cards_text(picture.cards, picture.language), safe(picture.caption, "bold")) if part
    )
    body = Group(middle, Text(), seats) if middle else seats
    title = safe(picture.title, "bold")
    return Panel(body, box.ROUNDED, title=title, title_align="left", border_style="green", expand=False)


def _rows(picture: Picture, width: int) -> Iterator[RenderableType]:
    """As many columns as fit. What is left of a seat goes on lines of its own, under the name."""
    rows = [_cells(seat, picture.language) for seat in picture.seats]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    ends = accumulate(column + len(_GAP) for column in widths)
    fitting = sum(end - len(_GAP) <= width for end in ends)
    for row in rows:
        beside = [(cell, column) for cell, column in zip(row[:fitting], widths, strict=False) if column]
        for n, (cell, column) in enumerate(beside):
            cell.align("right" if n == 1 else "left", column)
        line = Text(_GAP).join(cell for cell, _ in beside)
        line.rstrip()
        if line:
            yield line
        yield from (Padding.indent(cell, _INDENT) for cell in row[fitting:] if cell)


def says(picture: Picture, line: Text) -> bool:
    """Whether the heading, or one seat's row, has every word of `line`."""
    heading = (safe(picture.title), cards_text(picture.cards, picture.language), safe(picture.caption))
    words, seats = _words(line), (_cells(seat, picture.language) for seat in picture.seats)
    return bool(words) and any(words <= _words(*row) for row in (heading, *seats))


def _words(*texts: Text) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text.plain.casefold())}


def _cells(seat: PictureSeat, language: str) -> tuple[Text, ...]:
    mark, style = _MOODS[seat.mood]
    return (
        safe(f"{mark} {seat.number} {seat.name}", style),
        safe(seat.stack, style),
        cards_text(seat.cards, language),
        _gauge(seat.gauge) if seat.gauge else Text(),
        safe(seat.note, style),
    )


def _gauge(gauge: Gauge) -> Text:
    share = min(max(gauge.value / max(gauge.most, 1), 0), 1)
    full = max(round(share * _BAR), 1) if share else 0
    colour = "green" if share > 0.5 else "yellow" if share > 0.2 else "red"
    bar = ("█" * full, colour), ("░" * (_BAR - full), "dim")
    return Text.assemble(*bar, safe(f" {gauge.value}/{gauge.most} {gauge.label}"))
