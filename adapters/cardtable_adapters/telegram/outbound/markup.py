"""Lines as Telegram's HTML, in pieces that fit its limits."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardtable.chat import Line, Span
from cardtable_adapters.markup import TAGS, Run, paginate

LONGEST_TEXT = 4096
LONGEST_CAPTION = 1024
LONGEST_POPUP = 200
# Telegram drops the styles after the hundredth, and the last of them is the mention of who is to move.
_MOST_STYLES = 100

# Telegram finds mentions, commands, tags and links in plain text too. A word joiner hides them, unseen.
_LINK_STARTS = re.compile(r"[@/#$]|\.(?=\w|$)")
_JOINED = "\\g<0>\u2060"
# By the most seconds that are left: the time with its seconds, the time, the weekday and time.
_TIME_FORMATS = ((600, "T"), (3600, "t"), (6 * 86400, "wt"))


class Text(NamedTuple):
    html: str
    plain: str


class _Piece(NamedTuple):
    html: str
    plain: str
    styles: int = 0

    def fits(self, limit: int) -> bool:
        return _length(self.plain) <= limit and self.styles <= _MOST_STYLES


_BREAK = _Piece("\n", "\n")


def pages(
    lines: Iterable[Line], suffix: str, first_limit: int = LONGEST_TEXT, deadline: int | None = None
) -> list[Text]:
    """`suffix` is the "@bot" that a command needs here. With a `deadline`, times are shown in local time."""

    local_time = _local_time(deadline) if deadline else ""

    def render(page: Iterable[Line]) -> _Piece:
        return _render(page, suffix, local_time)

    def fits(page: Sequence[Line], number: int) -> bool:
        return render(page).fits(LONGEST_TEXT if number else first_limit)

    spaced = list(_spaced(lines))
    whole = render(spaced)
    found = [whole] if whole.fits(first_limit) else map(render, paginate(spaced, fits))
    return [Text(page.html.strip(), page.plain.strip()) for page in found if page.plain.strip()]


def popup_text(lines: Iterable[Line], suffix: str) -> str:
    text = _render([line for line in lines if line.spans], suffix, "").plain
    if _length(text) <= LONGEST_POPUP:
        return text
    kept = text.encode("utf-16-le")[: 2 * (LONGEST_POPUP - 1)].decode("utf-16-le", "ignore")
    return kept.rsplit(maxsplit=1)[0] + "…"


def _spaced(lines: Iterable[Line]) -> Iterator[Line]:
    """An empty line sets the prompt apart from the news above it."""
    apart = True
    for line in lines:
        if line.kind == "prompt" and not apart:
            yield Line("prompt", ())
        apart = line.kind in ("prompt", "hint") or not any(span.text for span in line.spans)
        yield line


def _render(lines: Iterable[Line], suffix: str, local_time: str) -> _Piece:
    pieces: list[_Piece] = []
    for line in lines:
        pieces += [_piece(span, suffix, local_time if span.kind == "time" else "") for span in line.spans]
        pieces.append(_BREAK)
    html, plain, styles = zip(_Piece("", ""), *pieces[:-1], strict=True)
    return _Piece("".join(html), "".join(plain), sum(styles))


# One edit of a table has nearly all the spans of the last.
@lru_cache(maxsize=8192)
def _piece(span: Span, suffix: str, local_time: str) -> _Piece:
    run = Run(span.text, "tg-time", local_time) if local_time else _run(span, suffix)
    return _Piece(run.html, run.text, bool(run.tag))


def _local_time(deadline: int) -> str:
    shown = next((form for most, form in _TIME_FORMATS if deadline - time.time() <= most), "dt")
    return f' unix="{deadline}" format="{shown}"'


def _run(span: Span, suffix: str) -> Run:
    if span.kind == "command":
        word, space, rest = span.text.partition(" ")
        # A tap on a command sends its first word alone, while a tap on code copies all of it.
        return Run(f"/{word}{suffix}{space}{rest}", "code" if rest else "")
    if span.kind not in ("name", "mention", "quote"):
        return Run(span.text, TAGS.get(span.kind, ""))
    inert = _LINK_STARTS.sub(_JOINED, span.text)
    if span.kind == "mention" and span.user.isdecimal():
        return Run(inert, "a", f' href="tg://user?id={span.user}"')
    return Run(inert)


def _length(text: str) -> int:
    """Telegram counts UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2
