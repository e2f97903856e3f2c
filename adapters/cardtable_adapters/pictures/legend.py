"""Says in a post's text who is meant where its picture cannot draw a name."""

from dataclasses import replace

from cardtable.chat import Line, Post
from cardtable_adapters.pictures.spelling import shown_name, stand_in
from cardtable_adapters.pictures.wording import WORDING
from cardtable_adapters.wording import Quote, phrase


def with_legend(post: Post) -> Post:
    """`post`, with a line such as "In the picture, Seat 4 is 山田" before its prompt if it needs one."""
    if not (picture := post.picture):
        return post
    language = picture.language
    hidden = [s for s in picture.seats if shown_name(s, language) == stand_in(s, language) != s.name]
    if not hidden:
        return post
    seats = [phrase("picture.seat_is", number=seat.number, name=Quote(seat.name)) for seat in hidden]
    legend = [
        Line(kind, tuple(span._replace(kind="name") if span.kind == "quote" else span for span in spans))
        for kind, spans in WORDING.lines("picture.legend", language, seats=seats)
    ]
    asking = (n for n, line in enumerate(post.lines) if line.kind in ("prompt", "hint"))
    end = next(asking, len(post.lines))
    return replace(post, lines=(*post.lines[:end], *legend, *post.lines[end:]))
