"""Hands messages and taps to the service."""

from dataclasses import replace

from cardtable.chat import Message, clean
from cardtable.chat.cleaning import LONGEST_NAME
from cardtable_adapters.matrix.buttons import Asked
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Json
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.private import PrivateRooms
from cardtable_adapters.matrix.reading import part, read
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.sender import Sender
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.service import Service

_DAYS_BETWEEN_COMPLAINTS = 1 / 24


class Hearing:
    def __init__(self, me: str, service: Service, private: PrivateRooms, sender: Sender, prefix: str) -> None:
        self._me = me
        self._service = service
        self._private = private
        self._sender = sender
        self._prefix = prefix

    async def hear(self, room: Room, event: Json) -> None:
        user, kind = event["sender"], event["type"]
        blank = Message(
            id=Origin(room.id, event["event_id"], user if kind == "m.reaction" else "").message_id,
            chat=room.id,
            user=user,
            text="",
            name=clean(room.name_of(user), LONGEST_NAME),
            admin=room.is_admin(user),
        )
        message = None
        if kind == "m.room.message":
            message = await self._said(room, event["content"], blank)
        elif kind == "m.reaction":
            message = await self._tapped(room, event["content"], blank)
        elif kind == "m.room.encrypted" and event["content"]:  # A deleted message has no content.
            await self._complain(room, blank)
        if message is None:
            return
        if await self._private.includes(room):
            message = replace(message, chat=None, admin=False)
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

    async def _tapped(self, room: Room, content: Json, blank: Message) -> Message | None:
        relation = part(content, "m.relates_to")
        asked = await Asked.recall(self._service, room.id, str(relation.get("event_id")))
        button = asked.pressed(str(relation.get("key"))) if asked else None
        if button is None:
            return None
        return replace(blank, text=self._prefix + button.command, turn=button.turn, addressed=True)

    async def _complain(self, room: Room, unread: Message) -> None:
        """It may have been a move, and its sender cannot tell that it was lost."""
        note = f"unreadable {digest(room.id, unread.user)}"
        if not await self._service.recall(note):
            await self._service.remember(note, "told", days=_DAYS_BETWEEN_COMPLAINTS)
            await self._sender.remark(room, words("unreadable", name=unread.name or unread.user), unread.id)
