"""Says in a post's text who is meant where its picture cannot draw a name."""

from dataclasses import replace

from cardtable.chat import Line, Post, Span
from cardtable_adapters.pictures.spelling import WORDING, shown_name, stand_in


def with_legend(post: Post) -> Post:
    """`post`, with a line such as "In the picture, Seat 4 is 山田" before its prompt if it needs one."""
    spans: list[Span] = []
    for seat in post.picture.seats if post.picture else ():
        if shown_name(seat) == stand_in(seat) != seat.name:
            lead = ", " if spans else WORDING["legend"]
            spans += Span("text", lead + WORDING["is"].format(seat=stand_in(seat))), Span("name", seat.name)
    if not spans:
        return post
    asking = (n for n, line in enumerate(post.lines) if line.kind in ("prompt", "hint"))
    end = next(asking, len(post.lines))
    return replace(post, lines=(*post.lines[:end], Line("news", tuple(spans)), *post.lines[end:]))
