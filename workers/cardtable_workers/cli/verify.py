"""`cardtable verify`: checks a finished game's record, with no Redis."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardtable.table.proof.verify import Unproven
from cardtable.table.proof.verify import verify as replay_record
from cardtable_adapters.adapter import Fatal
from cardtable_workers.runtime import wiring

_LARGEST = 64 << 20


def verify(
    file: Annotated[str, typer.Argument(help="The file that `proof` gave, or - for standard input.")],
) -> None:
    """Check a finished game's record, and print the game as it was played."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            data = source.read(_LARGEST + 1)
    except OSError as error:
        raise Fatal(f"Cannot read {file}: {error.strerror}") from None
    if len(data) > _LARGEST:
        raise Fatal(f"{file} is over {_LARGEST >> 20} MB, which no record is")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    lines = re.split(r"\r\n?|\n", data.decode(encoding, "replace").rstrip())
    try:
        for text in replay_record(wiring.installed_games(), lines):
            print(text)
    except Unproven as fault:
        print(f"NOT verified: {fault}", file=sys.stderr)
        raise typer.Exit(1) from None
