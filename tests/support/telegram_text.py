"""How Telegram reads a message's text: its HTML, and the entities that it finds unasked."""

import re
from html import unescape

_STYLES = {"b": "bold", "i": "italic", "u": "underline", "code": "code", "pre": "pre", "a": "text_link"}
_STYLES["tg-time"] = "date_time"
_TAG = re.compile(r'<(/?)([a-z-]+)(?: href="([^"<>]*)"| unix="(\d+)" format="(r|w?[dD]?[tT]?)")?>')
_FOUND_UNASKED = {
    "url": r"(?<![\w@.])(?:https?://)?(?:[\w-]+\.)+[a-z]{2,}\b(?:/[!-~]*)?",
    "bot_command": r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])",
    "mention": r"(?<!\w)@[A-Za-z0-9_]{2,32}\b",
    "hashtag": r"(?<!\w)#\w*[^\W\d]\w*",
    "cashtag": r"(?<!\w)\$[A-Z]{1,8}\b",
}


class BadHtml(Exception):
    pass


def units(text):
    return len(text.encode("utf-16-le")) // 2


def entity(kind, text, start, end, **more):
    return {"type": kind, "offset": units(text[:start]), "length": units(text[start:end]), **more}


def covered(text, found):
    start = 2 * found["offset"]
    return text.encode("utf-16-le")[start : start + 2 * found["length"]].decode("utf-16-le")


def parse_html(html):
    """The plain text, and its styles as (type, start, end, its entity's other fields)."""
    text, styles, opened, position = "", [], [], 0
    for tag in _TAG.finditer(html):
        text += _unescaped(html[position : tag.start()])
        position = tag.end()
        if tag[2] not in _STYLES:
            raise BadHtml(f'Unsupported start tag "{tag[2]}"')
        if not tag[1]:
            time = {"unix_time": int(tag[4]), "date_time_format": tag[5]} if tag[4] else {}
            opened.append((tag[2], len(text), {"url": tag[3]} if tag[3] else time))
        elif opened and opened[-1][0] == tag[2]:
            name, start, fields = opened.pop()
            styles.append((_STYLES[name], start, len(text), fields))
        else:
            raise BadHtml("Unmatched end tag")
    if opened:
        raise BadHtml(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return text + _unescaped(html[position:]), styles


def _unescaped(text):
    if re.search(r"[<>]|&(?!(?:lt|gt|amp|quot|#\d+);)", text):
        raise BadHtml("a bare <, > or &")
    return unescape(text)


def found_unasked(text, styles=()):
    """Links are looked for everywhere but in code."""
    taken = [(start, end) for kind, start, end, _ in styles if kind in ("code", "pre")]
    entities = []
    for kind, pattern in _FOUND_UNASKED.items():
        for found in re.finditer(pattern, text):
            if not any(start < found.end() and found.start() < end for start, end in taken):
                taken.append(found.span())
                entities.append(entity(kind, text, *found.span()))
    return entities
