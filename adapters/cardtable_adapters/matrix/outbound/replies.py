"""Matrix has no pop-ups, so an answer for one person goes to the whole room and must show whom it is for."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.chat import Line, Post, Span, clean
from cardtable.chat.cleaning import LONGEST_NAME
from cardtable_adapters.matrix.homeserver import Json
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.room import Room


def addressed(post: Post, room: Room) -> Post:
    """The answer to a tap opens with the tapper's name. A menu names its player already."""
    origin = _origin(post, room)
    if not origin or not origin.tapped_by or post.prompt or not post.lines:
        return post
    user, (first, *rest) = origin.tapped_by, post.lines
    name = Span("mention", clean(room.name_of(user), LONGEST_NAME) or user, user)
    spans = (Span("text", "→ "), name, Span("text", ": "), *first.spans)
    return replace(post, lines=(Line(first.kind, spans), *rest))


def reply_relation(posts: Sequence[Post], room: Room) -> Json:
    """The answer to a typed message is a reply to it."""
    origin = _origin(posts[0], room)
    if not origin or origin.tapped_by or len(posts) > 1:
        return {}
    return {"m.relates_to": {"m.in_reply_to": {"event_id": origin.event_id}}}


def _origin(post: Post, room: Room) -> Origin | None:
    origin = Origin.of(post.reply_to)
    return origin if post.aside and origin and origin.room_id == room.id else None
