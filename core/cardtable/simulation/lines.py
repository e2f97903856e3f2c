"""The lines of a file of scripted hands, read in bounded memory however long they are."""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

LONGEST_LINE = 256 * 1024

_GZIP = b"\x1f\x8b"
# Windows PowerShell writes UTF-16. The mark of UTF-32 starts with that of UTF-16, so it is tried first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Unreadable:
    why: str


def read_lines(source: io.BufferedReader) -> Iterator[tuple[int, str | Unreadable]]:
    """Each line that is not blank, with its number from 1. Gzip is known by its content, not its name.

    Raises `OSError`, `EOFError`, `UnicodeError` or `zlib.error` if the file is damaged.
    """
    data = gzip.GzipFile(fileobj=source) if source.peek(2).startswith(_GZIP) else source
    start = data.peek(4)
    encoding = next((name for marks, name in _MARKS if start.startswith(marks)), "utf-8")
    text = io.TextIOWrapper(data, encoding, errors="surrogateescape")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            # Refused before it is skipped, since it may have no end.
            yield number, Unreadable(f"longer than {LONGEST_LINE:,} characters")
            while (rest := text.readline(LONGEST_LINE)) and not rest.endswith("\n"):
                pass
        elif not line.isascii() and _UNDECODED.search(line):
            yield number, Unreadable("not UTF-8 text")
        # Files that were joined together may have a byte order mark on any line.
        elif (hand := line.removeprefix("\ufeff").rstrip()).strip():
            yield number, hand
