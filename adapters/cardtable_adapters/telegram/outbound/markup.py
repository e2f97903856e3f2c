"""Lines as Telegram's HTML, in pieces that fit its limits."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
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


def pages(
    lines: Iterable[Line], suffix: str, first_limit: int = LONGEST_TEXT, deadline: int | None = None
) -> list[Text]:
    """`suffix` is the "@bot" that a command needs here. With a `deadline`, times are shown in local time."""

    def runs(page: Iterable[Line]) -> list[list[Run]]:
        return [[_run(span, suffix, deadline) for span in line.spans] for line in page]

    def fits(page: Sequence[Line], number: int) -> bool:
        return _fits(runs(page), LONGEST_TEXT if number else first_limit)

    spaced = list(_spaced(lines))
    whole = runs(spaced)
    found = [whole] if _fits(whole, first_limit) else map(runs, paginate(spaced, fits))
    texts = (Text(_html(rows).strip(), _plain(rows).strip()) for rows in found)
    return [text for text in texts if text.plain]


def popup_text(lines: Iterable[Line], suffix: str) -> str:
    text = _plain([_run(span, suffix, None) for span in line.spans] for line in lines if line.spans)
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


def _run(span: Span, suffix: str, deadline: int | None) -> Run:
    if span.kind == "command":
        word, space, rest = span.text.partition(" ")
        # A tap on a command sends its first word alone, while a tap on code copies all of it.
        return Run(f"/{word}{suffix}{space}{rest}", "code" if rest else "")
    if span.kind == "time" and deadline:
        shown = next((form for most, form in _TIME_FORMATS if deadline - time.time() <= most), "dt")
        return Run(span.text, "tg-time", f' unix="{deadline}" format="{shown}"')
    if span.kind not in ("name", "mention", "quote"):
        return Run(span.text, TAGS.get(span.kind, ""))
    inert = _LINK_STARTS.sub(_JOINED, span.text)
    if span.kind == "mention" and span.user.isdecimal():
        return Run(inert, "a", f' href="tg://user?id={span.user}"')
    return Run(inert)


def _fits(rows: Sequence[Sequence[Run]], limit: int) -> bool:
    return _length(_plain(rows)) <= limit and sum(1 for row in rows for run in row if run.tag) <= _MOST_STYLES


def _length(text: str) -> int:
    """Telegram counts UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _plain(rows: Iterable[Iterable[Run]]) -> str:
    return "\n".join(["".join([run.text for run in row]) for row in rows])


def _html(rows: Iterable[Iterable[Run]]) -> str:
    return "\n".join(["".join([run.html for run in row]) for row in rows])
