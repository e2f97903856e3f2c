"""Which of a hand's events its board still shows."""

from collections.abc import Iterable, Sequence

from cardtable.chat import Line, Span
from cardtable.chat.plain import without_mentions
from cardtable.table.model.board import Note

MOVES_SHOWN = 4
_BLANK = Line("news", (Span("text", ""),))


def recent(earlier: Sequence[Note], news: Sequence[Note], room: int) -> list[Note]:
    """All the news and all that is kept, and as far as they fit the last few moves and the dealer's line."""
    spare = room - length(lines_of([*kept(earlier), *news]))
    moves = sum(not _is_flavour(note) for note in news)
    has_flavour = any(_is_flavour(note) and not note.kept for note in news)
    shown = []
    for note in reversed(earlier):
        if not note.kept:
            if has_flavour if _is_flavour(note) else moves >= MOVES_SHOWN:
                continue
            has_flavour |= _is_flavour(note)
            moves += not _is_flavour(note)
            spare -= length(note.lines)
            if spare < 0:
                continue
        shown.append(note)
    return [*reversed(shown), *news]


def overflow(notes: Sequence[Note], room: int) -> tuple[list[Note], list[Note]]:
    """The older notes, and the newest that fill no more than half the room, so that more can follow."""
    cut = len(notes)
    while cut and length(lines_of(notes[cut - 1 :])) <= room // 2:
        cut -= 1
    return list(notes[:cut]), list(notes[cut:])


def split(lines: Sequence[Line], room: int) -> tuple[Sequence[Line], Sequence[Line]]:
    """The lines that fit, which are at least one, and the rest."""
    cut = len(lines)
    while cut > 1 and length(lines[:cut]) > room:
        cut -= 1
    return lines[:cut], lines[cut:]


def for_record(earlier: Iterable[Note], news: Iterable[Note]) -> list[Note]:
    return [*kept(earlier), *(note for note in news if note.kept or not _is_flavour(note))]


def kept(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if note.kept]


def lines_of(notes: Iterable[Note]) -> list[Line]:
    return [line for note in notes for line in note.lines]


def paragraphs(*parts: Sequence[Line]) -> tuple[Line, ...]:
    """The parts that are not empty, with a blank line between them."""
    return tuple(line for part in parts if part for line in (_BLANK, *part))[1:]


def without_alerts(lines: Sequence[Line]) -> tuple[Line, ...]:
    return without_mentions(lines) if any(s.user for line in lines for s in line.spans) else tuple(lines)


def length(lines: Iterable[Line]) -> int:
    """Without the words to type, which a platform that has room for so little replaces with buttons."""
    return sum(sum(len(span.text) for span in line.spans) + 1 for line in lines if line.kind != "hint")


def _is_flavour(note: Note) -> bool:
    return note.lines[0].kind == "flavour"
