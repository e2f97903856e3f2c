"""Finds a record's lines in a file that has been through a chat, an editor or another encoding."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from cardtable.table.proof.recorder import seal

LARGEST_FILE = 32 << 20
MOST_LINES = 200_000
LONGEST_LINE = 1 << 16
_MOST_PIECES = 2000

# What Windows calls ANSI, by region. A line's seal shows which one it was.
_CODE_PAGES = ("cp1252", "cp1251", "cp1250", "cp1256", "cp1253", "cp1254", "cp1255", "cp932", "gbk", "cp949")
_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"),
          (codecs.BOM_UTF16_BE, "utf-16"))  # fmt: skip
_OPENING = re.compile(r"""\{\s*(?:["“”„]|$)""")
_RETYPED = str.maketrans("“”„\u00a0", '""" ', "\ufe0f\u200b\u200e\u200f\u2060\ufeff")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# A "?" on its own is a card that is face down.
_LOST = re.compile(r'[\ufffd\udc80-\udcff]|[^"]\?|\?[^"]')


class Unproven(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


class RecordLine(NamedTuple):
    """`number` counts the lines of the file."""

    number: int
    fields: dict[str, Any]


def split_file(data: bytes) -> list[str]:
    """The lines of a file. Bytes that are not UTF-8 are kept as escapes, for `sealed_lines` to try."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    text = data.decode(encoding, "replace") if encoding else data.decode("utf-8-sig", "surrogateescape")
    return re.split(r"\r*\n|\r", text.rstrip(), maxsplit=MOST_LINES)


def sealed_lines(lines: Iterable[str]) -> Iterator[RecordLine]:
    """Each line as it was written, once its seal is checked. The secret's line, which has none, is last.

    Text around and between the lines is passed over: the seals show that nothing is missing.
    """
    previous, unsealed = "", 0
    for number, text in _objects(lines):
        if unsealed:
            raise Unproven(unsealed, "it has no seal, but is not the last line. Give one record at a time")
        readings = (fields for each in _as_written(text) if (fields := _parsed(each)) is not None)
        first = None
        for fields in readings:
            first = fields if first is None else first
            if "seal" not in fields or fields["seal"] == _seal_of(previous, fields):
                break
        else:
            raise Unproven(number, _why_unsealed(text, first))
        if _holds_surrogate(fields):
            raise Unproven(number, _why_unsealed(text, fields))
        previous, unsealed = fields.get("seal", ""), 0 if "seal" in fields else number
        yield RecordLine(number, fields)


def _objects(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text of each JSON object and its first line's number. One that was wrapped is put together."""
    start, text = 0, ""
    for number, line in enumerate(lines, 1):
        if number > MOST_LINES:
            raise Unproven(number, f"the file has over {MOST_LINES:,} lines, which is the limit")
        if len(text) + len(line) > LONGEST_LINE:
            raise Unproven(start or number, f"it has over {LONGEST_LINE:,} characters, which is the limit")
        if text and (line.startswith('{"do"') or number - start > _MOST_PIECES):
            break
        if text:
            text += line
        elif opening := _OPENING.search(line):
            start, text = number, line[opening.start() :]
        if (text and "}" in line and text.count("{") <= text.count("}")) or _parsed(text):
            yield start, text[: text.rindex("}") + 1]
            start, text = 0, ""
    if text:
        raise Unproven(start, "it is not a JSON object: its end is missing")


def _as_written(text: str) -> Iterator[str]:
    """The text, and then what it may have been before some program re-encoded it."""
    yield text
    if text.isascii():
        return
    retyped = text.translate(_RETYPED)
    yield from (retyped, unicodedata.normalize("NFC", text), unicodedata.normalize("NFC", retyped))
    for page in (*_CODE_PAGES, "latin-1"):
        with suppress(UnicodeError):
            if _UNDECODED.search(text):
                yield text.encode("utf-8", "surrogateescape").decode(page)
            else:
                yield text.encode(page).decode("utf-8")


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        fields = json.loads(text) if text.endswith("}") else None
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) and _depth(fields) < 20 else None


def _depth(value: object, most: int = 20) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max((_depth(part, most - 1) for part in parts), default=0) if most else 0


def _seal_of(previous: str, fields: dict[str, Any]) -> str:
    return seal(previous, {name: value for name, value in fields.items() if name != "seal"})


def _holds_surrogate(fields: dict[str, Any]) -> bool:
    return _SURROGATE.search(json.dumps(fields, ensure_ascii=False)) is not None


def _why_unsealed(text: str, fields: dict[str, Any] | None) -> str:
    if fields is None:
        return "it is not a JSON object"
    if _LOST.search(text):
        return (
            "it seems to have lost characters, such as the cards' suits, when it was saved in an encoding "
            "other than UTF-8. Use the file as the bot sent it"
        )
    if _holds_surrogate(fields):
        return "it holds a lone surrogate, which is half a character and not valid Unicode"
    return "its seal does not match: this line was changed, or one was added or removed"
