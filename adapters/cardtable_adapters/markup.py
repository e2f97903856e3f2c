"""Lines as HTML, and in pages that fit a platform's messages."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple

from cardtable.chat import Line, Span

#: The usual tag for each kind of span that has one.
TAGS = {"bold": "b", "card": "b", "italic": "i", "code": "code", "command": "code"}


class Run(NamedTuple):
    """Plain `text`, perhaps in a `tag`. `attribute` is markup, as in ` href="…"`, with its leading space."""

    text: str
    tag: str = ""
    attribute: str = ""

    @property
    def html(self) -> str:
        text = escape(self.text, quote=False)
        return f"<{self.tag}{self.attribute}>{text}</{self.tag}>" if self.tag else text


def to_html(lines: Iterable[Line], run_of: Callable[[Span], Run], line_break: str = "\n") -> str:
    return line_break.join(["".join([run_of(span).html for span in line.spans]) for line in lines])


def paginate(lines: Sequence[Line], fits: Callable[[Sequence[Line], int], bool]) -> list[list[Line]]:
    """Splits between lines where it can, else between spans, else within one.

    `fits(lines, page)` says whether those lines fit the page of that number, counted from 0.
    """
    pages: list[list[Line]] = []
    rest = list(lines)
    while rest:
        page, rest = _fill(rest, lambda some: fits(some, len(pages)))
        pages.append(page)
    return pages


def _fill(lines: list[Line], fits: Callable[[Sequence[Line]], bool]) -> tuple[list[Line], list[Line]]:
    """One page, and what is left."""
    if fits(lines):
        return lines, []
    if count := _most(len(lines), lambda n: fits(lines[:n])):
        return lines[:count], lines[count:]
    (kind, spans), later = lines[0], lines[1:]
    if count := _most(len(spans), lambda n: fits([Line(kind, spans[:n])])):
        return [Line(kind, spans[:count])], [Line(kind, spans[count:]), *later]
    style, text, user = spans[0]
    count = _most(len(text), lambda n: fits([Line(kind, (Span(style, text[:n], user),))])) or 1
    left = (Span(style, text[count:], user), *spans[1:]) if text[count:] else spans[1:]
    return [Line(kind, (Span(style, text[:count], user),))], [Line(kind, left), *later] if left else later


def _most(limit: int, fits: Callable[[int], bool]) -> int:
    return bisect_left(range(1, limit + 1), True, key=lambda n: not fits(n))
