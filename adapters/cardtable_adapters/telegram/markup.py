"""Lines as Telegram's HTML, in pieces that fit its limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from cardtable.chat import Line, Span

LONGEST_TEXT = 4096
LONGEST_CAPTION = 1024
LONGEST_POPUP = 200
# Telegram drops the styles after the hundredth, and the last of them is the mention of who is to move.
_MOST_STYLES = 100

_TAGS = {"bold": "b", "card": "b", "italic": "i", "code": "code"}
# Telegram finds mentions, commands, tags and links in plain text too. A word joiner hides them, unseen.
_LINK_STARTS = re.compile(r"[@/#$]|\.(?=\w|$)")
_JOINED = "\\g<0>\u2060"


class Run(NamedTuple):
    text: str
    tag: str = ""
    attribute: str = ""


class Text(NamedTuple):
    html: str
    plain: str


def pages(lines: Iterable[Line], suffix: str, first_limit: int = LONGEST_TEXT) -> list[Text]:
    """Split between lines where that is possible. `suffix` is the "@bot" that a command needs here."""
    filled: list[list[Run]] = [[]]
    for row in _rows(lines, suffix):
        limit = first_limit if len(filled) == 1 else LONGEST_TEXT
        if filled[-1] and not _fits([*filled[-1], Run("\n"), *row], limit):
            filled.append([])
        elif filled[-1]:
            filled[-1].append(Run("\n"))
        for run in _short_runs(row):
            if not _fits([*filled[-1], run], first_limit if len(filled) == 1 else LONGEST_TEXT):
                filled.append([])
            filled[-1].append(run)
    texts = (Text("".join(map(_html, runs)).strip(), _plain(runs).strip()) for runs in filled)
    return [text for text in texts if text.plain]


def popup_text(lines: Iterable[Line], suffix: str) -> str:
    text = "\n".join(_plain(row) for row in _rows(lines, suffix) if row)
    if _length(text) <= LONGEST_POPUP:
        return text
    kept = text.encode("utf-16-le")[: 2 * (LONGEST_POPUP - 1)].decode("utf-16-le", "ignore")
    return kept.rsplit(maxsplit=1)[0] + "…"


def _rows(lines: Iterable[Line], suffix: str) -> Iterator[list[Run]]:
    """An empty row sets the prompt apart from the news above it."""
    asking = True
    for line in lines:
        if line.kind == "prompt" and not asking:
            yield []
        asking = line.kind in ("prompt", "hint")
        yield [_run(span, suffix) for span in line.spans]


def _run(span: Span, suffix: str) -> Run:
    if span.kind == "command":
        word, space, rest = span.text.partition(" ")
        # A tap on a command sends its first word alone, while a tap on code copies all of it.
        return Run(f"/{word}{suffix}{space}{rest}", "code" if rest else "")
    if span.kind not in ("name", "mention", "quote"):
        return Run(span.text, _TAGS.get(span.kind, ""))
    inert = _LINK_STARTS.sub(_JOINED, span.text)
    if span.kind == "mention" and span.user.isdecimal():
        return Run(inert, "a", f' href="tg://user?id={span.user}"')
    return Run(inert)


def _short_runs(row: Iterable[Run]) -> Iterator[Run]:
    step = LONGEST_CAPTION // 2
    for run in row:
        for start in range(0, len(run.text), step):
            yield run._replace(text=run.text[start : start + step])


def _fits(runs: Sequence[Run], limit: int) -> bool:
    return _length(_plain(runs)) <= limit and sum(1 for run in runs if run.tag) <= _MOST_STYLES


def _length(text: str) -> int:
    """Telegram counts UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _plain(runs: Iterable[Run]) -> str:
    return "".join([run.text for run in runs])


def _html(run: Run) -> str:
    text = escape(run.text, quote=False)
    return f"<{run.tag}{run.attribute}>{text}</{run.tag}>" if run.tag else text
