"""A table's picture, drawn as text."""

import re

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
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
_WORD = re.compile(r"\d+(?:,\d+)+|[^\s:·=,.()/]+")


def table_text(picture: Picture) -> RenderableType:
    seats = Table.grid(padding=(0, 2))
    seats.add_column(overflow="fold")
    seats.add_column(justify="right", no_wrap=True)
    rows = [_cells(seat) for seat in picture.seats]
    used = [n for n, column in enumerate(zip(*rows, strict=True)) if n < 2 or any(column)]
    for _ in used[2:]:
        seats.add_column(overflow="fold")
    for row in rows:
        seats.add_row(*(row[n] for n in used))
    middle = Text("  ").join(
        part for part in (cards_text(picture.cards), safe(picture.caption, "bold")) if part
    )
    body = Group(middle, Text(), seats) if middle else seats
    title = safe(picture.title, "bold")
    return Panel(body, box.ROUNDED, title=title, title_align="left", border_style="green", expand=False)


def says(picture: Picture, line: Text) -> bool:
    """Whether the heading, or one seat's row, has every word of `line`."""
    heading = (safe(picture.title), cards_text(picture.cards), safe(picture.caption))
    words = _words(line)
    return bool(words) and any(words <= _words(*row) for row in (heading, *map(_cells, picture.seats)))


def _words(*texts: Text) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text.plain.casefold())}


def _cells(seat: PictureSeat) -> tuple[Text, ...]:
    mark, style = _MOODS[seat.mood]
    return (
        safe(f"{mark} {seat.number} {seat.name}", style),
        safe(seat.stack, style),
        cards_text(seat.cards),
        safe(seat.note, style),
        _gauge(seat.gauge) if seat.gauge else Text(),
    )


def _gauge(gauge: Gauge) -> Text:
    share = min(max(gauge.value / max(gauge.most, 1), 0), 1)
    full = max(round(share * _BAR), 1) if share else 0
    colour = "green" if share > 0.5 else "yellow" if share > 0.2 else "red"
    bar = ("█" * full, colour), ("░" * (_BAR - full), "dim")
    return Text.assemble(*bar, safe(f" {gauge.value}/{gauge.most} {gauge.label}"))
