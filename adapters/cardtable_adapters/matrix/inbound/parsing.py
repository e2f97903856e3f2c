"""What a Matrix message says."""

import html
import re
from typing import NamedTuple
from urllib.parse import unquote

from cardtable.chat import LONGEST_MESSAGE, Mention
from cardtable_adapters.matrix.homeserver import Json, part

_QUOTE = re.compile(r"\A(?:>.*\n)+\n?")
_PILL = re.compile(r"""<a [^<>]*?href=["']https://matrix\.to/#/([^"'<>?]+)[^<>]*>([^<>]+)</a>""")
_MARKDOWN_PILL = re.compile(r"\[([^\[\]\n]+)\]\(https://matrix\.to/#/([^\s()?]+)[^\s()]*\)")
_USER_ID = re.compile(r"@[\w.=/+-]{1,255}:[a-zA-Z0-9.-]*[a-zA-Z0-9](?::\d+)?")


class Said(NamedTuple):
    """`to_bot` is a message that opens with the bot's name, which `text` then lacks."""

    text: str
    mentions: tuple[Mention, ...]
    replies_to: str | None
    to_bot: bool


def read(content: Json, me: str) -> Said | None:
    """None for an edit, for another bot's notice and for whatever is not text."""
    text = content.get("body")
    relation = part(content, "m.relates_to")
    if content.get("msgtype") not in ("m.text", "m.emote") or not isinstance(text, str):
        return None
    if relation.get("rel_type") == "m.replace":
        return None
    parent = part(relation, "m.in_reply_to").get("event_id")
    if parent:
        text = _QUOTE.sub("", text)
    mentions: list[Mention] = []
    if len(text) <= LONGEST_MESSAGE:
        marked_up = str(content.get("formatted_body", "")).rpartition("</mx-reply>")[2]
        pills = [
            (html.unescape(name), user) for user, name in _PILL.findall(marked_up[: 4 * LONGEST_MESSAGE])
        ]
        pills += _MARKDOWN_PILL.findall(text)
        text = _MARKDOWN_PILL.sub(r"\1", text)
        pills += [(user, user) for user in _USER_ID.findall(text)]
        found = dict.fromkeys(Mention(name, unquote(user)) for name, user in pills if name in text)
        mentions = [mention for mention in found if mention.user.startswith("@")]
    opening = next((m.text for m in mentions if m.user == me and text.lstrip().startswith(m.text)), "")
    if opening:
        text = text.lstrip().removeprefix(opening).lstrip(":, ")
    # In a thread, every message points at the one before it without being a reply.
    replied = isinstance(parent, str) and not relation.get("is_falling_back")
    others = tuple(mention for mention in mentions if mention.user != me)
    return Said(text, others, parent if replied else None, bool(opening))
