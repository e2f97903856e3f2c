"""A batch of posts as the fewest Telegram messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cardtable.chat import File, Picture, Post, merge
from cardtable_adapters.pictures import with_legend
from cardtable_adapters.telegram.buttons import menu_owner
from cardtable_adapters.telegram.outbound.markup import LONGEST_CAPTION, LONGEST_TEXT, Text, pages
from cardtable_adapters.telegram.places import Origin, Place

NO_WORDS = Text("…", "…")


@dataclass(frozen=True, slots=True)
class Part:
    """One message, with the buttons of the post `asking`. It quotes or replaces a message, by its id.

    It is `whole` if it is all of its post, and only text.
    """

    text: Text
    picture: Picture | None = None
    file: File | None = None
    asking: Post | None = None
    quotes: int | None = None
    replaces: int | None = None
    silent: bool = False
    whole: bool = False


def parts(posts: Sequence[Post], place: Place, suffix: str, *, local_times: bool = True) -> list[Part]:
    found: list[Part] = []
    for alone, run in groupby(_without_repeats(posts), _stands_alone):
        if alone:
            found += [part for post in run for part in _parts(post, place, suffix, local_times)]
        else:
            together = list(run)
            post = replace(merge(together), quiet=all(each.quiet for each in together))
            found += _parts(
                post if len(together) == 1 else replace(post, reply_to=None), place, suffix, local_times
            )
    return found


def texts_of(post: Post, suffix: str, first_limit: int, local_times: bool) -> list[Text]:
    """Its pages, without the hints that its buttons make needless."""
    lines = [line for line in post.lines if line.kind != "hint" or not post.buttons]
    return pages(lines, suffix, first_limit, post.deadline if local_times else None)


def _without_repeats(posts: Sequence[Post]) -> list[Post]:
    """Five taps on Rules get one answer, and a player needs only the last of their menus."""
    keys = [
        (menu_owner(post) or (post.lines, post.buttons)) if post.aside else n for n, post in enumerate(posts)
    ]
    last = {key: n for n, key in enumerate(keys)}
    return [post for n, post in enumerate(posts) if last[keys[n]] == n]


def _stands_alone(post: Post) -> bool:
    """A message has one file and one keyboard, and a menu must not take the place of the table's."""
    return bool(post.file or (post.aside and post.buttons))


def _needs_nobody(post: Post) -> bool:
    """Such as a computer player's move, for which no phone should ring."""
    mentions = any(span.kind == "mention" for line in post.lines for span in line.spans)
    return post.status == "playing" and not (post.prompt or post.buttons or mentions)


def _parts(post: Post, place: Place, suffix: str, local_times: bool) -> Iterator[Part]:
    post = with_legend(post)
    attached = bool(post.picture or post.file)
    texts = texts_of(post, suffix, LONGEST_CAPTION if attached else LONGEST_TEXT, local_times)
    if not texts and (attached or post.buttons):
        texts = [NO_WORDS]
    origin = Origin.read(post.reply_to)
    silent, whole = post.quiet or _needs_nobody(post), len(texts) == 1 and not attached
    for n, text in enumerate(texts):
        part = Part(text, asking=post if n == len(texts) - 1 else None, silent=silent, whole=whole)
        if n == 0:
            part = replace(part, picture=post.picture, file=post.file)
        if n == 0 and post.aside and origin and origin.chat == place.chat:
            if origin.menu and menu_owner(post) and whole and not origin.ephemeral:
                part = replace(part, replaces=origin.message)
            elif not origin.press and not place.private and origin.message > 0:
                part = replace(part, quotes=origin.message)
        yield part
