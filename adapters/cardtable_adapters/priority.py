"""What goes first when a flood limit makes posts wait."""

from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum

from cardtable.chat import Batch, Post, Recipient


class Priority(IntEnum):
    """The lowest number goes first."""

    #: What others are waiting for, such as the cards of the player who is to be asked. It is far
    #: enough ahead that cards which have merely waited long do not overtake it.
    AWAITED = -3
    CARDS = 0
    PROMPT = 1
    ANSWER = 2
    REST = 3


@dataclass(slots=True)
class Urgency:
    """The priority of one recipient's posts, which may rise while they wait."""

    priority: Priority = Priority.REST


#: The delivery loop sets it around `wait_to_send` and `send`, and a `RateLimit` orders its callers by it.
urgency: ContextVar[Urgency] = ContextVar("urgency")


def priority_of(batch: Batch) -> Priority:
    return min(_priority(post, batch.to) for post in batch.posts)


def holds_cards(post: Post) -> bool:
    return bool(post.picture) or any(span.kind == "card" for line in post.lines for span in line.spans)


def _priority(post: Post, to: Recipient) -> Priority:
    # A private copy of the table shows cards too, but is no more urgent than the group's.
    if to.chat is None and not post.live and holds_cards(post):
        return Priority.CARDS
    if post.prompt and not post.aside:
        return Priority.PROMPT
    return Priority.ANSWER if post.reply_to else Priority.REST
