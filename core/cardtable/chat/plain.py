"""Posts as plain text, and several posts as one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardtable.chat.posts import Line, Post, Span, Turn


def plain_text(lines: Iterable[Line], prefix: str = "!") -> str:
    return "\n".join(
        "".join(prefix + span.text if span.kind == "command" else span.text for span in line.spans)
        for line in lines
    )


def without_mentions(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(
        Line(line.kind, tuple(Span("name", span.text) if span.user else span for span in line.spans))
        for line in lines
    )


def merge(posts: Sequence[Post]) -> Post:
    """One post with all the news of `posts`, and only the prompt and buttons that still stand.

    It has the last picture and the last file, so split a batch first where each must be sent.
    """
    if len(posts) == 1:
        return posts[0]
    leads = [n for n, post in enumerate(posts) if not post.aside and (post.status or _asks(post))]
    lead = leads[-1] if leads else -1
    menus = [post for post in posts[lead + 1 :] if post.buttons]
    asking = menus[-1] if menus else posts[lead]
    over = posts[lead].status == "over"
    alerts = _alerts(posts[:lead], posts[lead].prompt)
    latest = {posts[n].game: n for n in leads}
    standing = {n for n in latest.values() if posts[n].prompt}
    lines = [
        _alerting(line, alerts) if line.kind == "prompt" else line
        for n, post in enumerate(posts)
        for line in post.lines
        if n >= lead or n in standing or line.kind not in ("prompt", "hint")
    ]
    return replace(
        posts[-1],
        lines=tuple(lines),
        prompt=asking.prompt,
        buttons=asking.buttons,
        extras=tuple(
            dict.fromkeys(button for post in posts[lead if over else 0 :] for button in post.extras)
        ),
        aside=all(post.aside for post in posts),
        picture=next((post.picture for post in reversed(posts) if post.picture), None),
        file=next((post.file for post in reversed(posts) if post.file), None),
    )


def _alerts(outdated: Sequence[Post], turn: Turn | None) -> dict[str, Span]:
    """By name, the mentions that first put a question which still stands. A repeat of it has none."""
    return {
        span.text: span
        for post in outdated
        if turn and post.prompt and post.prompt.number == turn.number
        for line in post.lines
        for span in line.spans
        if span.user in turn.users
    }


def _alerting(line: Line, alerts: dict[str, Span]) -> Line:
    return Line(line.kind, tuple(alerts.pop(s.text, s) if s.kind == "name" else s for s in line.spans))


def _asks(post: Post) -> bool:
    return bool(post.buttons) or any(line.kind == "prompt" for line in post.lines)
