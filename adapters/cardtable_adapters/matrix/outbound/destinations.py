"""Which room a post goes to."""

import time
from collections.abc import Sequence
from contextlib import suppress

from cardtable.chat import Line, Post, Recipient, Span
from cardtable_adapters.adapter import ChatGone, RetryLater
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import RequestFailed
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.outbound.events import EventWriter, Target
from cardtable_adapters.matrix.outbound.formatting import messages
from cardtable_adapters.matrix.private_rooms import PrivateRooms
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.priority import holds_cards

_WAIT_FOR_INVITATION = 24 * 3600


class Destinations:
    def __init__(self, events: EventWriter, rooms: dict[str, Room], private: PrivateRooms) -> None:
        self._events = events
        self._rooms = rooms
        self._private = private

    async def of(self, to: Recipient, posts: Sequence[Post]) -> Target:
        """Raises `ChatGone`, `Unreachable` or `RetryLater` where there is no such room."""
        target = self._group(to.chat) if to.chat else await self._player(to.user or "", posts)
        target.room.language = posts[-1].language
        return target

    async def _player(self, user: str, posts: Sequence[Post]) -> Target:
        last = posts[-1]
        origin = Origin.of(last.reply_to)
        asked_in = self._rooms.get(origin.room_id) if origin else None
        if asked_in and await self._private.is_unencrypted_chat(user, asked_in):
            if all(_answers_without_cards(post, asked_in) for post in posts):
                return Target(asked_in, [user], private=True)
            await self.remark(asked_in, words("not_encrypted", last.language), last.reply_to or last.id)
        return Target(await self._private.encrypted_room(user, last.language), [user], private=True)

    async def remark(self, room: Room, text: str, cause: str) -> None:
        """Says something of the adapter's own, once for each `cause`, and only if it can at once."""
        with suppress(RequestFailed):
            for content in messages([Line("news", (Span("text", text),))], "", room.members):
                await self._events.send(Target.group(room), content, digest(cause, "remark"), optional=True)

    def _group(self, room_id: str) -> Target:
        room = self._rooms.get(room_id)
        if room is None:
            raise ChatGone
        if room.upgrade:
            # The table moves as soon as the bot is in the new room, which may take an invitation.
            raise RetryLater(1) if time.time() < room.upgrade.at + _WAIT_FOR_INVITATION else ChatGone
        return Target.group(room)


def _answers_without_cards(post: Post, room: Room) -> bool:
    origin = Origin.of(post.reply_to)
    return origin is not None and origin.room_id == room.id and not holds_cards(post)
