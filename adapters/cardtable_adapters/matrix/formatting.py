"""Posts as Matrix messages: HTML, with the same words as plain text."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from urllib.parse import quote

from cardtable.chat import Line, Span, plain_text
from cardtable_adapters.matrix.homeserver import Json

# An event holds 65,536 bytes, and encryption adds a third.
_MOST_BYTES = 40_000
_TAGS = {"bold": "b", "card": "b", "italic": "i", "quote": "i", "code": "code", "command": "code"}
_RED = "#e5484d"
_EVERYONE = re.compile(r"@(?=room\b)", re.IGNORECASE)


def messages(
    lines: Sequence[Line], prefix: str, names: Mapping[str, str], *, alert: bool = False
) -> list[Json]:
    """One message, unless the lines are too long for an event. Apps do not notify for a notice.

    `names` are the display names of the room's members.
    """
    if not lines:
        return []
    mentioned = (span.user for line in lines for span in line.spans if span.kind == "mention" and span.user)
    users = list(dict.fromkeys(mentioned))
    content = {
        "msgtype": "m.text" if users or alert else "m.notice",
        "body": _defused(plain_text(lines, prefix)),
        "format": "org.matrix.custom.html",
        "formatted_body": _defused("<br>".join("".join(_html(line, prefix, names)) for line in lines)),
        "m.mentions": {"user_ids": users} if users else {},
    }
    if len(json.dumps(content)) <= _MOST_BYTES:
        return [content]
    return [message for half in _halves(lines) for message in messages(half, prefix, names, alert=alert)]


def _html(line: Line, prefix: str, names: Mapping[str, str]) -> Iterator[str]:
    for span in line.spans:
        text = escape(prefix + span.text if span.kind == "command" else span.text, quote=False)
        if span.kind == "mention" and names.get(span.user) == span.text:
            text = f'<a href="https://matrix.to/#/{quote(span.user, safe="")}">{text}</a>'
        elif span.kind == "mention":
            # Element would show a link as the display name, which may be invisible or another player's too.
            text = f"<b>{text}</b>"
        elif span.kind == "card" and text.endswith(("♥", "♦")):
            text = f'<span data-mx-color="{_RED}">{text}</span>'
        tag = _TAGS.get(span.kind)
        yield f"<{tag}>{text}</{tag}>" if tag else text


def _defused(text: str) -> str:
    # Older servers and apps ignore `m.mentions`, and alert everyone at this word. The joiner draws nothing.
    return _EVERYONE.sub("@\u2060", text)


def _halves(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    if len(lines) > 1:
        return lines[: len(lines) // 2], lines[len(lines) // 2 :]
    kind, spans = lines[0]
    if len(spans) == 1:
        style, text, user = spans[0]
        spans = (Span(style, text[: len(text) // 2], user), Span(style, text[len(text) // 2 :], user))
    return [Line(kind, spans[: len(spans) // 2])], [Line(kind, spans[len(spans) // 2 :])]
