"""`cardtable verify`: checks a finished game's record, with no Redis."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardtable.table.proof.reading import LARGEST_FILE, Unproven, split_file
from cardtable.table.proof.verify import verify as replay_record
from cardtable_adapters.adapter import Fatal
from cardtable_workers.runtime import wiring


def verify(
    file: Annotated[str, typer.Argument(help="The file that `proof` gave, or - for standard input.")],
) -> None:
    """Check a finished game's record, and print the game as it was played."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            data = source.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Fatal(f"Cannot read {file}: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise Fatal(f"{file} is over {LARGEST_FILE >> 20} MB, which is the limit for a record")
    try:
        for text in replay_record(wiring.installed_games(), split_file(data)):
            print(text)
    except Unproven as fault:
        print(f"NOT verified: {fault}", file=sys.stderr)
        raise typer.Exit(1) from None
