"""Sends batches. Every transaction id comes from the batch's id, so a batch sent twice shows once."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from weakref import WeakValueDictionary

import structlog

from cardtable.chat import Batch, Line, Picture, Post, Span, merge
from cardtable_adapters.adapter import ChatGone, RetryLater
from cardtable_adapters.matrix.allowance import Allowance
from cardtable_adapters.matrix.asides import addressed, reply_relation
from cardtable_adapters.matrix.attachments import file_message, picture_message
from cardtable_adapters.matrix.buttons import Asked, reactions
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.formatting import messages
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused, Trouble
from cardtable_adapters.matrix.keys import Keys
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.private import PrivateRooms
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.pictures import with_legend
from cardtable_adapters.service import Service

log = structlog.get_logger()

_WAIT_FOR_INVITATION = 24 * 3600
# Enough for Call, Fold and Raise, or for Join, Add bot and Start.
_FEWEST_BUTTONS = 3


class Sender:
    def __init__(
        self,
        server: Homeserver,
        service: Service,
        keys: Keys,
        rooms: dict[str, Room],
        private: PrivateRooms,
        allowance: Allowance,
        prefix: str,
    ) -> None:
        self._server = server
        self._service = service
        self._keys = keys
        self._rooms = rooms
        self._private = private
        self._allowance = allowance
        self._prefix = prefix
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def send(self, batch: Batch) -> None:
        try:
            if batch.to.chat:
                await self._to_group(batch, batch.to.chat)
            elif batch.to.user:
                await self._to_player(batch, batch.to.user)
        except Refused as refusal:
            if refusal.status == 429:
                raise RetryLater(refusal.wait) from None
            # The bot may lack the power to post. If it was removed instead, the next sync says so.
            log.warning("the homeserver refused a post", room=batch.to.chat, reason=str(refusal))
            raise

    async def remark(self, room: Room, text: str, cause: str) -> None:
        """Says something of the adapter's own, once for each `cause`, and only if it can at once."""
        with suppress(Trouble):
            for content in messages([Line("news", (Span("text", text),))], self._prefix, room.members):
                await self._say(room, content, digest(cause, "remark"), room.members)

    async def _to_group(self, batch: Batch, room_id: str) -> None:
        room = self._rooms.get(room_id)
        if room is None:
            raise ChatGone
        if room.upgrade:
            # The table moves as soon as the bot is in the new room, which may take an invitation.
            raise RetryLater(1) if time.time() < room.upgrade.at + _WAIT_FOR_INVITATION else ChatGone
        post = merge(batch.posts)
        event_id = await self._deliver(batch, room, room.members)
        if event_id and (post.prompt or post.buttons):
            await Asked.by(post).remember(self._service, room_id, event_id)
            await self._add_buttons(room, event_id, post)

    async def _to_player(self, batch: Batch, user: str) -> None:
        origin = Origin.of(batch.posts[-1].reply_to)
        asked_in = self._rooms.get(origin.room_id) if origin else None
        if asked_in and await self._private.is_unencrypted_chat(user, asked_in):
            if all(_answers_without_cards(post, asked_in) for post in batch.posts):
                await self._deliver(batch, asked_in, [user])
                return
            await self.remark(asked_in, words("not_encrypted"), batch.id)
        await self._deliver(batch, await self._private.encrypted_room(user), [user])

    async def _deliver(self, batch: Batch, room: Room, readers: Collection[str]) -> str | None:
        """The id of the event that holds the end of the text."""
        post = merge([addressed(each, room) for each in batch.posts])
        reply = reply_relation(batch.posts, room) if batch.to.chat else {}
        # The picture goes first, so that the prompt and its buttons end up at the foot of the screen.
        if post.picture and await self._show(post.picture, room, digest(batch.id, "picture"), readers):
            post = with_legend(post)
        lines = [line for line in post.lines if line.kind != "echo"]
        files: dict[str, Json] = {}
        for file in dict.fromkeys(each.file for each in batch.posts if each.file):
            if message := await file_message(self._server, file, encrypt=room.encrypted):
                files[file.name] = message
            else:
                lines += file.instead
        event_id = None
        for number, content in enumerate(
            messages(lines, self._prefix, room.members, alert=not batch.to.chat)
        ):
            event_id = await self._say(room, content | reply, digest(batch.id, str(number)), readers)
        for name, content in files.items():
            await self._say(room, content, digest(batch.id, "file", name), readers)
        return event_id

    async def _show(self, picture: Picture, room: Room, transaction: str, readers: Collection[str]) -> bool:
        if self._allowance.spare(2) < 2:
            return False
        content = await picture_message(self._server, picture, encrypt=room.encrypted)
        with suppress(Refused):
            return bool(content and await self._say(room, content, transaction, readers))
        return False

    async def _add_buttons(self, room: Room, event_id: str, post: Post) -> None:
        labels = list(reactions(post.buttons))
        spare = self._allowance.spare(len(labels))
        if spare < min(len(labels), _FEWEST_BUTTONS):
            return
        # The post names the words to type, so it does not fail for want of its buttons.
        with suppress(Trouble):
            for label in labels[:spare]:
                content = {"m.relates_to": {"rel_type": "m.annotation", "event_id": event_id, "key": label}}
                await self._put(room, "m.reaction", content, digest(event_id, label))

    async def _say(self, room: Room, content: Json, transaction: str, readers: Collection[str]) -> str:
        if not room.encrypted:
            return await self._put(room, "m.room.message", content, transaction)
        async with self._locks.setdefault(room.id, asyncio.Lock()):
            sealed = await self._keys.encrypt(room.id, content, list(readers))
        return await self._put(room, "m.room.encrypted", sealed, transaction)

    async def _put(self, room: Room, kind: str, content: Json, transaction: str) -> str:
        try:
            answer = await self._server.ask("PUT", "rooms", room.id, "send", kind, transaction, body=content)
        except Refused as refusal:
            if refusal.status == 429:
                self._allowance.refused(refusal.wait)
            raise
        self._allowance.spend()
        return str(answer["event_id"])


def _answers_without_cards(post: Post, room: Room) -> bool:
    origin = Origin.of(post.reply_to)
    cards = post.picture or any(span.kind == "card" for line in post.lines for span in line.spans)
    return origin is not None and origin.room_id == room.id and not cards
