"""Finds the players that a message mentions. Telegram gives a bot no way to look up an @username."""

import telegram
from telegram import MessageEntity, User

from cardtable.chat import Mention
from cardtable_adapters.service import Service

_NOTE_DAYS = 30


async def note_username(user: User, service: Service) -> None:
    if user.username:
        await service.remember_about(str(user.id), _key(user.username), str(user.id), days=_NOTE_DAYS)


async def mentions(message: telegram.Message, service: Service) -> tuple[Mention, ...]:
    found = []
    for entity, text in message.parse_entities([MessageEntity.MENTION, MessageEntity.TEXT_MENTION]).items():
        if user := str(entity.user.id) if entity.user else await service.recall(_key(text[1:])):
            found.append(Mention(text, user))
    return tuple(found)


def _key(username: str) -> str:
    return f"username:{username.lower()}"
