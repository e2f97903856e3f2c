"""Telegram's chats and messages, as the ids that the service keeps."""

from typing import NamedTuple, Self

import telegram

from cardtable.chat import Recipient


class Place(NamedTuple):
    """A chat, or one topic of a forum. A private chat's id is its user's, and a group's is negative."""

    chat: int
    topic: int | None = None

    @classmethod
    def of(cls, message: telegram.MaybeInaccessibleMessage) -> Self:
        # Outside forums a thread id only marks a chain of replies.
        if isinstance(message, telegram.Message) and message.is_topic_message and message.chat.id < 0:
            return cls(message.chat.id, message.message_thread_id)
        return cls(message.chat.id)

    @classmethod
    def to(cls, recipient: Recipient) -> Self:
        chat, _, topic = (recipient.chat or recipient.user or "").partition("/")
        return cls(int(chat), int(topic) if topic else None)

    @property
    def private(self) -> bool:
        return self.chat > 0

    def __str__(self) -> str:
        return str(self.chat) if self.topic is None else f"{self.chat}/{self.topic}"


class Origin(NamedTuple):
    """What a post's `reply_to` tells: the message that was typed, or whose button got the `press`.

    It holds the chat, since a supergroup numbers its messages afresh. `menu` marks a press on the
    presser's own menu.
    """

    chat: int
    message: int
    press: str = ""
    menu: bool = False

    @classmethod
    def read(cls, message_id: str | None) -> Self | None:
        """None for a message from another platform, or for a timer."""
        match (message_id or "").split(":"):
            case ["typed", chat, message] if _is_number(chat) and _is_number(message):
                return cls(int(chat), int(message))
            case ["press" | "menu" as kind, chat, message, press] if _is_number(chat) and _is_number(message):
                return cls(int(chat), int(message), press, kind == "menu")
        return None

    def __str__(self) -> str:
        if not self.press:
            return f"typed:{self.chat}:{self.message}"
        return f"{'menu' if self.menu else 'press'}:{self.chat}:{self.message}:{self.press}"


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()
