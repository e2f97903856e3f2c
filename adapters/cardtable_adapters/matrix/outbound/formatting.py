"""Posts as Matrix messages: HTML, with the same words as plain text."""

import json
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from cardtable.chat import Line, Span, plain_text
from cardtable_adapters.markup import TAGS, Run, paginate, to_html
from cardtable_adapters.matrix.homeserver import Json

# An event holds 65,536 bytes. Encryption adds a third, and an edit repeats the plain text.
_MOST_BYTES = 30_000
_TAGS = TAGS | {"quote": "i"}
_RED = "#e5484d"
_EVERYONE = re.compile(r"@(?=room\b)", re.IGNORECASE)
# It draws nothing, and keeps an app from finding a word.
_WORD_JOINER = "\u2060"
# Not before an accent, nor within an emoji.
_INSIDE_NAME = re.compile(r"(?<=\w)(?=[\w -~])")


def messages(
    lines: Sequence[Line], prefix: str, names: Mapping[str, str], *, alert: bool = False, quiet: bool = False
) -> list[Json]:
    """One message, unless the lines are too long for an event. Apps do not notify for a notice.

    `names` are the display names of the room's members. A `quiet` message alerts not even those it mentions.
    """

    def content(page: Sequence[Line]) -> Json:
        users = [] if quiet else mentioned(page)
        return {
            "msgtype": "m.text" if users or (alert and not quiet) else "m.notice",
            "body": without_room_mention(plain_text(_with_names_broken(page) if quiet else page, prefix)),
            "format": "org.matrix.custom.html",
            "formatted_body": without_room_mention(to_html(page, lambda s: _run(s, prefix, names), "<br>")),
            "m.mentions": {"user_ids": users} if users else {},
        }

    pages = paginate(lines, lambda page, _: len(json.dumps(content(page))) <= _MOST_BYTES)
    return [content(page) for page in pages]


def mentioned(lines: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(s.user for line in lines for s in line.spans if s.kind == "mention" and s.user))


def _run(span: Span, prefix: str, names: Mapping[str, str]) -> Run:
    if span.kind == "mention" and names.get(span.user) == span.text:
        return Run(span.text, "a", f' href="https://matrix.to/#/{quote(span.user, safe="")}"')
    if span.kind == "mention":
        # Element would show a link as the display name, which may be invisible or another player's too.
        return Run(span.text, "b")
    if span.kind == "card" and span.text.endswith(("♥", "♦")):
        return _RedCard(span.text, "span", f' data-mx-color="{_RED}"')
    return Run(prefix + span.text if span.kind == "command" else span.text, _TAGS.get(span.kind, ""))


class _RedCard(Run):
    @property
    def html(self) -> str:
        return f"<b>{super().html}</b>"


def without_room_mention(text: str) -> str:
    # Older servers and apps ignore `m.mentions`, and alert everyone at this word.
    return _EVERYONE.sub(f"@{_WORD_JOINER}", text)


def _with_names_broken(lines: Sequence[Line]) -> list[Line]:
    """Older apps highlight any message whose plain text has their user's name in it."""

    def broken(span: Span) -> Span:
        if span.kind not in ("name", "mention"):
            return span
        return span._replace(text=_INSIDE_NAME.sub(_WORD_JOINER, span.text, count=1))

    return [Line(line.kind, tuple(map(broken, line.spans))) for line in lines]
