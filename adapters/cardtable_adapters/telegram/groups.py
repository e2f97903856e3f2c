"""The bot's place in groups: being added and removed, topics, and the move to a supergroup."""

import telegram
from telegram import ChatMember, ChatMemberRestricted, ChatMemberUpdated

from cardtable_adapters.service import Service
from cardtable_adapters.telegram.places import Place

_MOST_TOPICS = 200
# The updates about one migration may be some polls apart.
_ARRIVAL_DAYS = 0.01
_THREAD_DAYS = 3
#: Their ids are below this, and only they can belong to a channel.
_SUPERGROUPS = -(10**12)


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
    if await _is_first_word_of_arrival(new, "moved", service):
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
        if await _is_first_word_of_arrival(chat, "added", service):
            await greet(Place(chat), change.date.timestamp(), service)
    else:
        for place in (str(chat), *await _topics(chat, service)):
            await service.removed_from(place)
        for note in ("topics", "arrived", "thread"):
            await service.remember(f"{note}:{chat}", None)


async def greet(place: Place, moment: float, service: Service) -> None:
    """A link that adds the bot to a group also sends `/start`. Both have one id, and get one greeting."""
    await service.added_to(str(place), f"added:{moment:.0f}")


async def note_topic(place: Place, service: Service) -> None:
    """Telegram does not list a forum's topics, and all their tables must close when the bot is removed."""
    if place.topic is not None and str(place) not in (topics := await _topics(place.chat, service)):
        await service.remember(f"topics:{place.chat}", " ".join([*topics, str(place)][-_MOST_TOPICS:]))


async def note_comment_thread(sent: telegram.Message, service: Service) -> None:
    """Comments under a channel's post are replies to a copy of it in the channel's group."""
    if sent.reply_to_message and sent.reply_to_message.is_automatic_forward:
        await service.remember(
            f"thread:{sent.chat.id}", str(sent.reply_to_message.message_id), days=_THREAD_DAYS
        )


async def comment_thread(place: Place, service: Service) -> int | None:
    """The channel post under which the bot was last spoken to. A reply to it shows there and in the group."""
    note = (
        await service.recall(f"thread:{place.chat}")
        if place.chat < _SUPERGROUPS and place.topic is None
        else None
    )
    return int(note) if note else None


def title(sent: telegram.Message) -> str:
    """The chat's name, with its topic's. Nothing for a topic whose name the message does not tell."""
    if not sent.is_topic_message or not sent.chat.title:
        return sent.chat.title or ""
    created = sent.reply_to_message.forum_topic_created if sent.reply_to_message else None
    return f"{sent.chat.title} / {created.name}" if created else ""


async def _is_first_word_of_arrival(chat: int, how: str, service: Service) -> bool:
    """In a new supergroup the bot hears both that it was added and that its group has moved there."""
    if (known := await service.recall(f"arrived:{chat}")) is None:
        await service.remember(f"arrived:{chat}", how, days=_ARRIVAL_DAYS)
    return known in (None, how)


async def _topics(chat: int, service: Service) -> list[str]:
    return (await service.recall(f"topics:{chat}") or "").split()


def _is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
