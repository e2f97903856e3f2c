"""Plain output for operators, fit for `grep`."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer
from rich.cells import cell_len

from cardtable.chat import clean

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_LONGEST_CELL = 500
_UNITS = (("d", 86400), ("h", 3600), ("min", 60))


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    """Chats and players choose some of these words, so none of them may steer the terminal."""
    cells = [[clean(str(cell), _LONGEST_CELL) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())


def duration(seconds: float) -> str:
    for unit, size in _UNITS:
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.1f} s"
