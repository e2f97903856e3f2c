"""The bot's place in groups: being added and removed, topics, and the move to a supergroup."""

import telegram
from telegram import ChatMember, ChatMemberRestricted, ChatMemberUpdated

from cardtable_adapters.service import Service
from cardtable_adapters.telegram.places import Place

_MOST_TOPICS = 200


def migration(message: telegram.Message | None) -> tuple[int, int] | None:
    """The old id and the new. Telegram tells both chats."""
    if message and message.migrate_to_chat_id:
        return message.chat.id, message.migrate_to_chat_id
    if message and message.migrate_from_chat_id:
        return message.migrate_from_chat_id, message.chat.id
    return None


async def follow(old: int, new: int, service: Service) -> None:
    """The old group's buttons stay behind, so the supergroup is greeted as on arrival, once."""
    await service.chat_moved(str(old), str(new))
    await service.added_to(str(new), f"moved:{old}")


async def membership_changed(change: ChatMemberUpdated, service: Service) -> None:
    """In a private chat, the bot is a member unless the user has blocked it."""
    chat = change.chat.id
    was_in, is_in = _is_in(change.old_chat_member), _is_in(change.new_chat_member)
    if was_in == is_in or change.chat.type == change.chat.CHANNEL:
        return
    if chat > 0:
        if is_in:
            await service.reachable(str(chat))
    elif is_in:
        await greet(Place(chat), change.date.timestamp(), service)
    else:
        for place in (str(chat), *await _topics(chat, service)):
            await service.removed_from(place)
        await service.remember(f"topics:{chat}", None)


async def greet(place: Place, moment: float, service: Service) -> None:
    """A link that adds the bot to a group also sends `/start`. Both have one id, and get one greeting."""
    await service.added_to(str(place), f"added:{moment:.0f}")


async def note_topic(place: Place, service: Service) -> None:
    """Telegram does not list a forum's topics, and all their tables must close when the bot is removed."""
    if place.topic is not None and str(place) not in (topics := await _topics(place.chat, service)):
        await service.remember(f"topics:{place.chat}", " ".join([*topics, str(place)][-_MOST_TOPICS:]))


async def _topics(chat: int, service: Service) -> list[str]:
    return (await service.recall(f"topics:{chat}") or "").split()


def _is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
