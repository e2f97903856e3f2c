"""Follows the account's sync stream.

The position in the stream is kept in Redis, and moves on only after all before it was handed over.
"""

import json

from cardtable_adapters.matrix.account.keys import Keys
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused
from cardtable_adapters.matrix.inbound.backlog import Backlog
from cardtable_adapters.matrix.inbound.membership import Membership
from cardtable_adapters.matrix.inbound.messages import MessageHandler
from cardtable_adapters.matrix.inbound.timeline import new_events
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.service import Service

_LONG_POLL = 30
_NOTHING = {"not_types": ["*"]}
_FILTER = json.dumps(
    {
        "presence": _NOTHING,
        "account_data": _NOTHING,
        "room": {"ephemeral": _NOTHING, "account_data": _NOTHING, "timeline": {"limit": 20}},
    }
)


class Receiver:
    def __init__(
        self,
        server: Homeserver,
        service: Service,
        keys: Keys,
        rooms: dict[str, Room],
        membership: Membership,
        handler: MessageHandler,
    ) -> None:
        self._server = server
        self._service = service
        self._keys = keys
        self._rooms = rooms
        self._membership = membership
        self._handler = handler
        self._backlog = Backlog(keys.decrypt)
        self._note = f"sync {server.me}"
        self._since: str | None = None
        self._saved: str | None = None

    async def catch_up(self) -> None:
        """Hands over all that happened since the saved position. With none, history is skipped."""
        sync = await self._sync(0) if self._since else await self._first_sync()
        await self._process(sync)
        # A sync holds only so many room keys.
        while sync.get("to_device", {}).get("events"):
            sync = await self._sync(0)
            await self._process(sync)

    async def follow(self) -> None:
        """Waits for news, and hands it over."""
        await self._process(await self._sync(1 if self._backlog.since else _LONG_POLL))

    async def drop_unreadable(self) -> None:
        for room_id, event in self._backlog.release(patient=False):
            if room_id in self._rooms and event["type"] != "m.room.encrypted":
                await self._handler.handle(self._rooms[room_id], event)
        await self._save_position()

    async def _first_sync(self) -> Json:
        # Without the full state, quiet rooms would stay unknown.
        self._saved = await self._service.recall(self._note)
        try:
            return await self._sync(0, full_state=True)
        except Refused as refusal:
            if refusal.status != 400 or not self._saved:
                raise
        self._saved = None
        return await self._sync(0, full_state=True)

    async def _sync(self, seconds: int, *, full_state: bool = False) -> Json:
        query: dict[str, str | int] = {"filter": _FILTER, "timeout": seconds * 1000}
        if since := self._since or self._saved:
            query["since"] = since
        if full_state:
            query["full_state"] = "true"
        return await self._server.ask(
            "GET", "sync", query=query, timeout=seconds + (300 if full_state else 30)
        )

    async def _process(self, sync: Json) -> None:
        since = self._since or self._saved
        news = sync.get("rooms", {})
        joined, left = news.get("join", {}), news.get("leave", {})
        timelines: dict[str, list[Json]] = {}
        if since:
            for room_id, update in joined.items():
                timelines[room_id] = await new_events(
                    self._server, room_id, update.get("timeline", {}), since
                )
        # Nothing below fails with the network, so no sync is half used.
        self._keys.take_in(sync)
        for room_id, update in (left | joined).items():
            room = self._rooms.setdefault(room_id, Room(room_id))
            for section in ("state", "timeline"):
                for event in update.get(section, {}).get("events", ()):
                    room.apply(event)
        for room_id, invitation in news.get("invite", {}).items():
            await self._membership.invited(room_id, invitation.get("invite_state", {}).get("events", ()))
        for room_id in left.keys() - joined.keys():
            await self._membership.removed(self._rooms[room_id])
        # An old room is heard out and its table moved before anything from its successor counts.
        for room in self._membership.upgraded():
            await self._hand_over(room, timelines.pop(room.id, []), since)
            await self._membership.follow_upgrade(room)
        for room_id, events in timelines.items():
            await self._hand_over(self._rooms[room_id], events, since)
        await self._release()
        await self._membership.devices_changed(sync.get("device_lists", {}).get("changed", ()))
        self._since = sync["next_batch"]
        await self._save_position()

    async def _hand_over(self, room: Room, events: list[Json], since: str | None) -> None:
        for event in events:
            if event["type"] == "m.room.member":
                await self._membership.changed(room, event)
            elif since and event["sender"] != self._server.me and "state_key" not in event:
                self._backlog.add(room.id, event, since)
        await self._release()

    async def _release(self) -> None:
        for room_id, event in self._backlog.release(patient=True):
            if room := self._rooms.get(room_id):
                await self._handler.handle(room, event)

    async def _save_position(self) -> None:
        position = self._backlog.since or self._since
        if position != self._saved:
            await self._service.remember(self._note, position)
            self._saved = position
