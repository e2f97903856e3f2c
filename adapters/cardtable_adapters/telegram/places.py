"""Telegram's chats and messages, as the ids that the service keeps."""

from typing import NamedTuple, Self

import telegram

from cardtable.chat import Recipient

_PRESSES = ("press", "menu", "ephemeral")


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
        return cls.read(recipient.chat or recipient.user or "")

    @classmethod
    def read(cls, name: str) -> Self:
        chat, _, topic = name.partition("/")
        return cls(int(chat), int(topic) if topic else None)

    @property
    def private(self) -> bool:
        return self.chat > 0

    def __str__(self) -> str:
        return str(self.chat) if self.topic is None else f"{self.chat}/{self.topic}"


class Origin(NamedTuple):
    """What a post's `reply_to` tells: the message that was typed, or whose button got the `press`.

    It holds the chat, since a supergroup numbers its messages afresh. `menu` marks a press on the
    presser's own menu. An `ephemeral` message has a number of another kind, which is `message` here.
    """

    chat: int
    message: int
    press: str = ""
    menu: bool = False
    ephemeral: bool = False

    @classmethod
    def typed(cls, sent: telegram.Message) -> Self:
        if not sent.message_id:
            # A reply to an ephemeral message is one too: its id is 0, and its own number may be used again.
            return cls(sent.chat.id, -(int(sent.date.timestamp()) << 32 | _ephemeral_id(sent)))
        return cls(sent.chat.id, sent.message_id)

    @classmethod
    def pressed(cls, query: telegram.CallbackQuery, place: Place, *, menu: bool) -> Self:
        under = query.message
        if under and (number := _ephemeral_id(under)):
            return cls(place.chat, number, query.id, menu=True, ephemeral=True)
        return cls(place.chat, under.message_id if under else 0, query.id, menu)

    @classmethod
    def read(cls, message_id: str | None) -> Self | None:
        """None for a message from another platform, or for a timer."""
        match (message_id or "").split(":"):
            case ["typed", chat, message] if _is_number(chat) and _is_number(message):
                return cls(int(chat), int(message))
            case [kind, chat, message, press] if (
                kind in _PRESSES and _is_number(chat) and _is_number(message)
            ):
                return cls(int(chat), int(message), press, kind != "press", kind == "ephemeral")
        return None

    def __str__(self) -> str:
        if not self.press:
            return f"typed:{self.chat}:{self.message}"
        return f"{_PRESSES[self.menu + self.ephemeral]}:{self.chat}:{self.message}:{self.press}"


def _ephemeral_id(message: telegram.MaybeInaccessibleMessage) -> int:
    return int(message.api_kwargs.get("ephemeral_message_id", 0))


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()
