"""Turns updates into messages for the service."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog
import telegram
from telegram import CallbackQuery, Update, User

from cardtable.chat import Button, Message
from cardtable_adapters.buttons import DAYS_KEPT, press
from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import groups
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import BACK, Data, asked_by
from cardtable_adapters.telegram.inbound.admins import Admins
from cardtable_adapters.telegram.inbound.anonymous import Anonymous
from cardtable_adapters.telegram.inbound.commands import Typed, is_deep_link, is_one_tap, translate
from cardtable_adapters.telegram.inbound.mentions import mentions, note_username
from cardtable_adapters.telegram.languages import Languages
from cardtable_adapters.telegram.outbound.popups import Popups
from cardtable_adapters.telegram.places import Origin, Place
from cardtable_adapters.telegram.recent import Recent
from cardtable_adapters.telegram.wording import WORDING

log = structlog.get_logger()

# Telegram gives up on a press after about 15 seconds.
SLOW_ANSWER = 10.0
# A press that the service drops may be a repeat after a restart, whose real answer is still on its way.
_NO_ANSWER = 1.0


class Receiver:
    """`go_back(chat, message)` takes a menu off a table's keyboard, and says whether it could."""

    def __init__(
        self,
        account: Account,
        service: Service,
        admins: Admins,
        anonymous: Anonymous,
        popups: Popups,
        go_back: Callable[[int, int], bool] = lambda chat, message: False,
        languages: Languages | None = None,
    ) -> None:
        self._account = account
        self._service = service
        self._admins = admins
        self._anonymous = anonymous
        self._popups = popups
        self._go_back = go_back
        self._languages = languages or Languages(service, Clock())
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        #: Spares Redis a note that it was given a moment ago.
        self._noted: Recent[object, object] = Recent(Clock(), 600)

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
        await asyncio.gather(*(self._in_order(chat, queue) for chat, queue in queues.items()))

    async def _in_order(self, chat: int, updates: Sequence[Update]) -> None:
        async with self._queues.setdefault(chat, asyncio.Lock()):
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
            self._noted.clear()
            await groups.membership_changed(update.my_chat_member, self._service)

    async def _typed(self, sent: telegram.Message) -> None:
        user, place = sent.from_user, Place.of(sent)
        if not sent.text or not user or sent.forward_origin or (user.is_bot and not sent.sender_chat):
            return
        if not (typed := await self._translate(sent.text)):
            return
        if is_deep_link(sent.text, private=place.private):
            if not place.private:
                await groups.greet(place, sent.date.timestamp(), self._service)
                return
            typed = typed._replace(text=f"{self._service.prefix}start")
        quoted = sent.reply_to_message
        ours = quoted if quoted and quoted.from_user and quoted.from_user.id == self._account.id else None
        asked = asked_by(ours.reply_markup) if ours else None
        message = replace(
            _message(Origin.typed(sent), place, user, sent.chat),
            title=groups.title(sent),
            text=typed.text,
            turn=asked.turn if asked else None,
            game=asked.game if asked else "",
            addressed=typed.names_us or ours is not None,
            tapped=is_one_tap(sent.text),
        )
        if not self._service.is_command(message):
            return
        message = replace(message, mentions=await mentions(sent, self._service))
        await groups.note_comment_thread(sent, self._service)
        if not sent.sender_chat:
            await self._submit(message, place, user)
        elif admitted := await self._anonymous.admit(message, sent.sender_chat.id, place, sent.message_id):
            await groups.note_topic(place, self._service)
            await self._service.submit(replace(admitted, name=sent.sender_chat.title or ""))

    async def _translate(self, text: str) -> Typed | None:
        account, prefix = self._account, self._service.prefix
        return translate(text, account.username, prefix) or translate(
            text, account.username, prefix, await account.other_usernames()
        )

    async def _pressed(self, query: CallbackQuery) -> None:
        user, data = query.from_user, Data.read(query.data)
        language = await self._languages.of_person(user, Place.of(query.message) if query.message else None)
        command = await data.whole_command(self._service) if data else None
        place = await self._place_of(query, data) if data and command else None
        if not (data and command and place):
            self._popups.answer_after(0, query.id, WORDING.text("old_button", language))
            return
        origin = Origin.pressed(query, place, menu=bool(data.owner))
        if command == BACK and self._go_back(place.chat, origin.message):
            self._popups.answer_after(0, query.id, "")
            return
        if data.owner not in ("", str(user.id)):
            self._popups.answer_after(0, query.id, WORDING.text("not_your_menu", language))
            return
        button = Button("", "status" if command == BACK else command, data.turn, game=data.game)
        message = press(
            _message(origin, place, user, query.message.chat if query.message else None),
            button,
            self._service.prefix,
        )
        # Set before the hand-over, since the table's answer may come back before that returns.
        self._popups.answer_after(SLOW_ANSWER, query.id, WORDING.text("slow_answer", language))
        if not await self._submit(message, place, user):
            self._popups.answer_after(_NO_ANSWER, query.id, "")

    async def _place_of(self, query: CallbackQuery, data: Data) -> Place | None:
        """A press may come without its message, or its topic. An earlier press in that game then tells."""
        under, note = query.message, f"pressed:{query.chat_instance}:{data.game}"
        if under and (under.is_accessible or not under.chat.is_forum):
            place = Place.of(under)
            if data.game and self._noted.changes(note, place):
                await self._service.remember(note, str(place), days=DAYS_KEPT)
            return place
        known = await self._service.recall(note)
        return Place.read(known) if known else None

    async def _submit(self, message: Message, place: Place, user: User) -> bool:
        if self._noted.changes(user.id, user.username):
            await note_username(user, self._service)
        if self._noted.changes(place, True):
            await groups.note_topic(place, self._service)
        if not place.private and self._service.needs_admin(message):
            message = replace(message, admin=await self._admins.include(user.id, place.chat))
        return await self._service.submit(message)


def _message(origin: Origin, place: Place, user: User, chat: telegram.Chat | None) -> Message:
    """Who is speaking and where, with no text yet."""
    return Message(
        str(origin),
        None if place.private else str(place),
        str(user.id),
        "",
        user.first_name,
        popup=bool(origin.press),
        language=user.language_code or "",
        title=chat.title or "" if chat and place.topic is None else "",
        forum=str(place.chat) if place.topic is not None or (chat and chat.is_forum) else "",
    )
