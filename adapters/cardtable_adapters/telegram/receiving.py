"""Turns updates into messages for the service."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import structlog
import telegram
from telegram import CallbackQuery, Update, User

from cardtable.chat import Message
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import groups
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.admins import Admins
from cardtable_adapters.telegram.anonymous import Anonymous
from cardtable_adapters.telegram.buttons import Data, turn_asked
from cardtable_adapters.telegram.commands import is_deep_link, translate
from cardtable_adapters.telegram.mentions import mentions, note_username
from cardtable_adapters.telegram.places import Origin, Place
from cardtable_adapters.telegram.popups import Popups
from cardtable_adapters.telegram.wording import WORDING

log = structlog.get_logger()

# Telegram gives up on a press after about 15 seconds.
SLOW_ANSWER = 10.0
# A press that the service drops may be a repeat after a restart, whose real answer is still on its way.
_NO_ANSWER = 1.0


class Receiver:
    def __init__(
        self, account: Account, service: Service, admins: Admins, anonymous: Anonymous, popups: Popups
    ) -> None:
        self._account = account
        self._service = service
        self._admins = admins
        self._anonymous = anonymous
        self._popups = popups

    async def hand_over(self, updates: Sequence[Update]) -> None:
        """Chats go side by side, each in its order. The two ids of a migrating chat count as one."""
        old_ids = {move[1]: move[0] for update in updates if (move := groups.migration(update.message))}
        queues: defaultdict[int, list[Update]] = defaultdict(list)
        for update in updates:
            chat = update.effective_chat.id if update.effective_chat else 0
            # The bot is "added" to the supergroup that its group becomes, before it hears of the move.
            change = update.my_chat_member
            if not (change and chat in old_ids and change.old_chat_member.status == telegram.ChatMember.LEFT):
                queues[old_ids.get(chat, chat)].append(update)
        await asyncio.gather(*map(self._in_order, queues.values()))

    async def _in_order(self, updates: Sequence[Update]) -> None:
        for update in updates:
            try:
                await self._take(update)
            except Exception as error:
                # Left unconfirmed, it would come back and stop every chat for a day.
                log.error("skipped an update", update=update.update_id, error=type(error).__name__)

    async def _take(self, update: Update) -> None:
        if move := groups.migration(update.message):
            await groups.follow(*move, self._service)
        elif update.message:
            await self._typed(update.message)
        elif update.callback_query:
            await self._pressed(update.callback_query)
        elif update.my_chat_member:
            await groups.membership_changed(update.my_chat_member, self._service)

    async def _typed(self, sent: telegram.Message) -> None:
        user, place, prefix = sent.from_user, Place.of(sent), self._service.gateway.prefix
        if not sent.text or not user or sent.forward_origin or (user.is_bot and not sent.sender_chat):
            return
        typed = translate(sent.text, self._account.username, prefix)
        if not typed:
            return
        if is_deep_link(sent.text, private=place.private):
            if not place.private:
                await groups.greet(place, sent.date.timestamp(), self._service)
                return
            typed = typed._replace(text=f"{prefix}start")
        quoted = sent.reply_to_message
        ours = quoted if quoted and quoted.from_user and quoted.from_user.id == self._account.id else None
        message = replace(
            _message(Origin(place.chat, sent.message_id), place, user, typed.text),
            turn=turn_asked(ours.reply_markup) if ours else None,
            addressed=typed.names_us or ours is not None,
        )
        if not self._service.is_command(message):
            return
        message = replace(message, mentions=await mentions(sent, self._service))
        if not sent.sender_chat:
            await self._submit(message, place, user)
        elif admitted := await self._anonymous.admit(message, sent.sender_chat.id, place, sent.message_id):
            await groups.note_topic(place, self._service)
            await self._service.submit(replace(admitted, name=sent.sender_chat.title or ""))

    async def _pressed(self, press: CallbackQuery) -> None:
        under, user, data = press.message, press.from_user, Data.read(press.data)
        command = await data.whole_command(self._service) if data else None
        # A message that is no longer accessible does not say which topic it was in.
        if not (under and data and command) or (under.chat.is_forum and not under.is_accessible):
            self._popups.answer_after(0, press.id, WORDING["old_button"])
            return
        if data.owner not in ("", str(user.id)):
            self._popups.answer_after(0, press.id, WORDING["not_your_menu"])
            return
        place = Place.of(under)
        origin = Origin(place.chat, under.message_id, press.id, menu=bool(data.owner))
        message = _message(origin, place, user, self._service.gateway.prefix + command)
        # Set before the hand-over, since the table's answer may come back before that returns.
        self._popups.answer_after(SLOW_ANSWER, press.id, WORDING["slow_answer"])
        if not await self._submit(replace(message, turn=data.turn, addressed=True, popup=True), place, user):
            self._popups.answer_after(_NO_ANSWER, press.id, "")

    async def _submit(self, message: Message, place: Place, user: User) -> bool:
        await note_username(user, self._service)
        await groups.note_topic(place, self._service)
        admin = not place.private and await self._admins.include(user.id, place.chat)
        return await self._service.submit(replace(message, admin=admin))


def _message(origin: Origin, place: Place, user: User, text: str) -> Message:
    return Message(str(origin), None if place.private else str(place), str(user.id), text, user.first_name)
