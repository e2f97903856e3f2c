"""Posts as IRC lines: plain text, as few lines as will hold it."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from cardtable.chat import Line, Post, Span, merge, plain_text

# A line is 512 bytes, and the server adds our nick, user and host, the command and the target.
LONGEST_LINE = 350

_JOINT = " | "
_LEAD = "· "
_ZERO_WIDTH_SPACE = "\u200b"
_ISOLATES = {"\u2066": 1, "\u2067": 1, "\u2068": 1, "\u2069": -1}
_DIRECTION_MARKS = dict.fromkeys(map(ord, ("\u200e", "\u200f", "\u061c", *_ISOLATES)))
_CONTROLS = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?|[\x00-\x1f\x7f-\x9f]"
)


def strip_controls(text: str) -> str:
    """Without CTCP, line ends, styles, or colours and their numbers."""
    return _CONTROLS.sub(lambda control: " " if control[0] in "\t\r\n" else "", text)


def message_id(nick: str, unique: str) -> str:
    """IRC has no replies, so an answer names its asker, whom it finds in its `reply_to`."""
    return f"{nick} {unique}"


def spoken(posts: Sequence[Post], *, in_channel: bool = False) -> list[Line]:
    """What there is to say where files and buttons do not exist, and everyone saw what was typed."""
    posts = [replace(post, lines=post.lines + post.file.instead) if post.file else post for post in posts]
    post = merge([_naming_the_asker(post) for post in posts] if in_channel else posts)
    lines = [line for line in post.lines if line.kind != "echo"]
    if in_channel and post.status == "playing":
        lines = [_without_highlights(line) if line.kind == "prompt" else line for line in lines]
    if post.buttons and not any(span.kind == "command" for line in lines for span in line.spans):
        words = [
            span for button in post.buttons for span in (Span("text", " · "), Span("command", button.command))
        ]
        lines.append(Line("hint", tuple(words[1:])))
    return lines


def _naming_the_asker(post: Post) -> Post:
    nick, is_ours, _ = (post.reply_to or "").partition(" ")
    if not (post.aside and is_ours and post.lines):
        return post
    if re.match(rf"{re.escape(nick)}(,|:| —)", _unmarked(plain_text(post.lines[:1]))):
        return post
    first, *rest = post.lines
    return replace(post, lines=(Line(first.kind, (Span("text", f"{nick}: "), *first.spans)), *rest))


def _without_highlights(line: Line) -> Line:
    """A client highlights its nick wherever it stands, so a list of stacks would alert all at every move."""
    if sum(span.kind == "name" for span in line.spans) < 2:
        return line
    spans = (
        span._replace(text=span.text[0] + _ZERO_WIDTH_SPACE + span.text[1:])
        if span.kind == "name" and span.text[:2].isascii() and span.text[1:]
        else span
        for span in line.spans
    )
    return Line(line.kind, tuple(spans))


def pack(lines: Sequence[Line], prefix: str) -> list[str]:
    """No line is over `LONGEST_LINE` bytes, and none starts as a command to another bot would.

    The prompt starts a line of its own where that costs nothing.
    """
    prompt = next((place for place, line in enumerate(lines) if line.kind == "prompt"), 0)
    return min(_fill(lines[:prompt], prefix) + _fill(lines[prompt:], prefix), _fill(lines, prefix), key=len)


def _fill(lines: Sequence[Line], prefix: str) -> list[str]:
    packed: list[str] = []
    for line in lines:
        text = strip_controls(plain_text([line], prefix)).strip()
        if text and packed and _size(packed[-1] + _JOINT + text) <= LONGEST_LINE:
            packed[-1] += _JOINT + text
        else:
            packed.extend(_split(text, prefix))
    return packed


def _split(text: str, prefix: str) -> Iterator[str]:
    while text:
        if _unmarked(text).startswith((prefix, *string.punctuation)):
            text = _LEAD + text
        cut = _cut(text)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()


def _cut(text: str) -> int:
    """After a word where that wastes little, and otherwise between two whole characters.

    A name or an amount that direction marks hold together is kept on one line if it can be.
    """
    fits = len(text[:LONGEST_LINE].encode()[:LONGEST_LINE].decode(errors="ignore"))
    if fits == len(text):
        return fits
    places = range(fits, fits // 2, -1)
    depths = list(accumulate(_ISOLATES.get(char, 0) for char in text[: fits + 1]))
    spaces = sorted((place for place in places if text[place] == " "), key=lambda place: depths[place] > 0)
    gaps = (place for place in places if not _joined(text[place - 1], text[place]))
    return spaces[0] if spaces else next(gaps, fits)


def _joined(before: str, after: str) -> bool:
    return "\u200d" in (before, after) or unicodedata.category(after) in ("Mn", "Mc", "Me", "Sk")


def _unmarked(text: str) -> str:
    return text.translate(_DIRECTION_MARKS)


def _size(text: str) -> int:
    return len(text.encode())
