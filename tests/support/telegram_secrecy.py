"""Looks for unshown cards in all that a Telegram group was sent: words, buttons, pictures and files."""

import re

from cardtable.chat import plain_text

_CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")


def faces_in(post):
    picture, file = post.picture, post.file
    parts = [plain_text(post.lines), repr(post.buttons), repr(post.extras), repr(picture), repr(file)]
    return set(_CARD.findall(" ".join(parts)))


def leaks(evening, group, since):
    """Call it before any showdown, with the number of posts that there were before the deal."""
    private = [post for to, post in evening.posts[since:] if to.chat is None and not post.live]
    public = [post for to, post in evening.posts[since:] if to.chat]
    held = {face for post in private for face in faces_in(post)}
    assert held, "nobody was dealt a card"
    found = [f"{face} in a post" for post in public for face in faces_in(post) & held]
    found += [
        "a private picture"
        for post in public
        for own in private
        if own.picture and post.picture == own.picture
    ]
    on_screen = [*group.messages[-1:], *group.ephemeral]
    found += [f"{face} on screen" for sent in on_screen for face in held if face in str(sent.data)]
    own_uploads = {sent.upload for one in evening.telegram.people.values() for sent in one.private.sent}
    return found + ["a private upload" for sent in group.sent if sent.upload in own_uploads - {None}]
