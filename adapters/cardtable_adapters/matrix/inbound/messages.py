"""Hands messages and taps to the service."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from cardtable.chat import Message, clean
from cardtable.chat.cleaning import LONGEST_NAME
from cardtable_adapters.buttons import press
from cardtable_adapters.matrix.buttons import POLL_RESPONSE, Asked
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Json, part
from cardtable_adapters.matrix.inbound.parsing import read
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.private_rooms import PrivateRooms
from cardtable_adapters.matrix.room import Room, Tap
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.service import Service

_DAYS_BETWEEN_REPORTS = 1 / 24


class MessageHandler:
    def __init__(
        self,
        me: str,
        service: Service,
        private: PrivateRooms,
        remark: Callable[[Room, str, str], Awaitable[None]],
        prefix: str,
    ) -> None:
        self._me = me
        self._service = service
        self._private = private
        self._remark = remark
        self._prefix = prefix

    async def handle(self, room: Room, event: Json) -> None:
        user, kind = event["sender"], event["type"]
        blank = Message(
            id=Origin(room.id, event["event_id"], user if kind == "m.reaction" else "").message_id,
            chat=room.id,
            user=user,
            text="",
            name=clean(room.name_of(user), LONGEST_NAME),
            admin=room.is_admin(user),
            title=room.name,
        )
        message = None
        if kind == "m.room.message":
            message = await self._said(room, event["content"], blank)
        elif kind == "m.reaction":
            relation = part(event["content"], "m.relates_to")
            message = await self._tapped(room, event["content"], relation.get("key"), blank)
            if message:
                room.taps.append(Tap(event["event_id"], relation["event_id"], user, relation["key"]))
        elif kind == POLL_RESPONSE:
            answers = part(event["content"], POLL_RESPONSE).get("answers")
            if isinstance(answers, list) and len(answers) == 1:
                message = await self._tapped(room, event["content"], answers[0], blank)
        elif kind == "m.room.encrypted" and event["content"]:  # A deleted message has no content.
            await self._report_unreadable(room, blank)
        if message is None:
            return
        if await self._private.includes(room):
            message = replace(message, chat=None, admin=False, title="")
            if room.encrypted:
                await self._private.prefer(user, room.id)
        await self._service.submit(message)

    async def _said(self, room: Room, content: Json, blank: Message) -> Message | None:
        said = read(content, self._me)
        if said is None:
            return None
        asked = await Asked.recall(self._service, room.id, said.replies_to) if said.replies_to else None
        return replace(
            blank,
            text=said.text,
            turn=asked.turn if asked else None,
            addressed=said.to_bot or asked is not None,
            mentions=said.mentions,
        )

    async def _tapped(self, room: Room, content: Json, key: object, blank: Message) -> Message | None:
        """A reaction or a vote. `key` is the reaction, or the id of the poll's answer."""
        event_id = str(part(content, "m.relates_to").get("event_id"))
        asked = await Asked.recall(self._service, room.id, event_id)
        button = asked.pressed(str(key)) if asked else None
        return press(blank, button, self._prefix) if button else None

    async def _report_unreadable(self, room: Room, unread: Message) -> None:
        """It may have been a move, and its sender cannot tell that it was lost."""
        note = f"unreadable {digest(room.id, unread.user)}"
        if not await self._service.recall(note):
            await self._service.remember(note, "told", days=_DAYS_BETWEEN_REPORTS)
            await self._remark(
                room, words("unreadable", room.language, name=unread.name or unread.user), unread.id
            )
