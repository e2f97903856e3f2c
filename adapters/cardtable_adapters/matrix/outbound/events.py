"""Writes events to rooms, encrypted where the room is, and within the account's rate limit."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakValueDictionary

from cardtable_adapters.adapter import NothingSent
from cardtable_adapters.matrix.account.keys import Keys
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused
from cardtable_adapters.matrix.outbound.rate_limit import EventBudget, promoted_after
from cardtable_adapters.matrix.room import Room

MESSAGE = "m.room.message"


class Target(NamedTuple):
    """A room to write to. A `private` one has a single reader, whoever else may join it."""

    room: Room
    readers: Collection[str]
    private: bool = False

    @classmethod
    def group(cls, room: Room) -> "Target":
        return cls(room, room.members)


class EventWriter:
    """An event whose `transaction` id was used before is not sent again, and keeps its event id.

    An `optional` event does not wait out a rate limit, but raises `Refused`. One that `opens` a batch
    raises `NothingSent`, so that what is posted during the wait can share its event.
    """

    def __init__(self, server: Homeserver, keys: Keys, budget: EventBudget) -> None:
        self.server = server
        self.budget = budget
        self._keys = keys
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def send(
        self,
        to: Target,
        content: Json,
        transaction: str,
        *,
        kind: str = MESSAGE,
        optional: bool = False,
        opens: bool = False,
    ) -> str:
        room = to.room
        if room.encrypted:
            async with self._locks.setdefault(room.id, asyncio.Lock()):
                content = await self._keys.encrypt(room.id, kind, content, list(to.readers))
            kind = "m.room.encrypted"
        # A group's batch has waited for its turn, and a refusal must not cost it that.
        with promoted_after(None if to.private else 0):
            return await self._put((room.id, "send", kind, transaction), content, optional, opens)

    async def send_quietly(self, to: Target, content: Json, transaction: str) -> str:
        """A new picture or file notifies the whole room, but a notice that is edited into one does not."""
        notice = {"msgtype": "m.notice", "body": content["body"], "m.mentions": {}}
        event_id = await self.send(to, notice, transaction)
        await self.edit(to, event_id, content, digest(transaction))
        return event_id

    async def edit(
        self, to: Target, event_id: str, content: Json, transaction: str, *, optional: bool = False
    ) -> None:
        """Notifies nobody."""
        await self.send(to, replacement(event_id, content), transaction, optional=optional)

    async def react(self, room_id: str, event_id: str, key: str, transaction: str) -> str:
        """Reactions are optional, and never encrypted."""
        content = {"m.relates_to": {"rel_type": "m.annotation", "event_id": event_id, "key": key}}
        return await self._put((room_id, "send", "m.reaction", transaction), content, True)

    async def redact(self, room_id: str, event_id: str, transaction: str, *, optional: bool = False) -> None:
        """It is no error if the room does not allow it."""
        try:
            await self._put((room_id, "redact", event_id, transaction), {}, optional)
        except Refused as refusal:
            if not refusal.final:
                raise

    async def exists(self, room_id: str, event_id: str) -> bool:
        """A homeserver accepts an edit of a deleted message, and no app shows it."""
        try:
            return bool((await self.server.ask("GET", "rooms", room_id, "event", event_id)).get("content"))
        except Refused as refusal:
            if not refusal.final:
                raise
            return False

    async def _put(self, path: tuple[str, ...], content: Json, optional: bool, opens: bool = False) -> str:
        while True:
            if not optional:
                await self.budget.take()
            try:
                answer = await self.server.ask("PUT", "rooms", *path, body=content)
            except Refused as refusal:
                if refusal.status == 429:
                    self.budget.refused(refusal.wait)
                if refusal.status != 429 or optional:
                    raise
                if opens:
                    raise NothingSent(0) from None
            else:
                self.budget.spend(taken=not optional)
                return str(answer["event_id"])


def replacement(event_id: str, content: Json) -> Json:
    """The edit that gives an event this `content`. nheko takes the kind of message from the outer part."""
    relation = {"m.relates_to": {"rel_type": "m.replace", "event_id": event_id}}
    outer = {name: value for name, value in content.items() if name not in ("format", "formatted_body")}
    # Element judges an edited message by its new content when it counts unread ones. With the relation
    # there too, which the specification says to ignore, it sees an edit and not a new picture or file.
    inner = content | relation if "info" in content else content
    return outer | relation | {"body": f"* {content['body']}", "m.mentions": {}, "m.new_content": inner}
