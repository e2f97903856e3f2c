"""Finds the players that a message mentions. Telegram gives a bot no way to look up an @username."""

import telegram
from telegram import MessageEntity, User

from cardtable.chat import Mention

_MOST_USERNAMES = 50_000


class Mentions:
    """Usernames are kept in memory only, so that `forget` leaves none stored. Every tap renews one."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def note(self, user: User) -> None:
        if user.username:
            self._ids.pop(user.username.lower(), None)
            self._ids[user.username.lower()] = user.id
            if len(self._ids) > _MOST_USERNAMES:
                del self._ids[next(iter(self._ids))]

    def find(self, message: telegram.Message) -> tuple[Mention, ...]:
        entities = message.parse_entities([MessageEntity.MENTION, MessageEntity.TEXT_MENTION])
        return tuple(
            Mention(text, str(user))
            for entity, text in entities.items()
            if (user := entity.user.id if entity.user else self._ids.get(text[1:].lower()))
        )
