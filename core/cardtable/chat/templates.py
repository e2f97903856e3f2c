"""One line of wording, parsed. docs/plugins.md gives the syntax.

**bold**  __italic__  `code`  `!command`
{fact}  {@fact} (a mention)  {facts:and}  {facts:or}  {facts:dots}  {facts:lines}  {facts:space}
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from cardtable.chat.posts import Span, SpanKind

BREAK = Span("text", "\n")


class Slot(NamedTuple):
    fact: str
    style: SpanKind
    joint: str
    mention: bool


class Literal(NamedTuple):
    """Code or a command, whose parts are shown as a single span."""

    style: SpanKind
    parts: tuple["Piece", ...]


Piece: TypeAlias = Span | Slot | Literal
Template: TypeAlias = tuple[Piece, ...]

_STYLED = re.compile(r"\*\*(?P<bold>.+?)\*\*|__(?P<italic>.+?)__|`!(?P<command>.+?)`|`(?P<code>.+?)`")
_SLOT = re.compile(r"\{(@?)(\w+)(?::(and|or|dots|lines|space))?\}|\n")


def parse(text: str) -> Template:
    return tuple(_styled(text))


def slots(template: Template) -> Iterator[Slot]:
    for piece in template:
        if isinstance(piece, Slot):
            yield piece
        elif isinstance(piece, Literal):
            yield from slots(piece.parts)


def _styled(text: str) -> Iterator[Piece]:
    position = 0
    for run in _STYLED.finditer(text):
        yield from _pieces(text[position : run.start()], "text")
        if run["bold"]:
            yield from _pieces(run["bold"], "bold")
        elif run["italic"]:
            yield from _pieces(run["italic"], "italic")
        else:
            parts = tuple(_pieces(run["command"] or run["code"], "text"))
            style: SpanKind = "command" if run["command"] else "code"
            fixed = len(parts) == 1 and isinstance(parts[0], Span)
            yield Span(style, run["command"] or run["code"]) if fixed else Literal(style, parts)
        position = run.end()
    yield from _pieces(text[position:], "text")


def _pieces(text: str, style: SpanKind) -> Iterator[Piece]:
    position = 0
    for slot in _SLOT.finditer(text):
        if slot.start() > position:
            yield Span(style, text[position : slot.start()])
        yield Slot(slot[2], style, slot[3] or "", bool(slot[1])) if slot[2] else BREAK
        position = slot.end()
    if position < len(text):
        yield Span(style, text[position:])
