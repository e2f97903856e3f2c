"""Comings and goings: invitations, removals, upgrades, and players who open or leave a private room."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from cardtable.chat import Message
from cardtable_adapters.matrix.homeserver import Homeserver, Json, RequestFailed, part
from cardtable_adapters.matrix.inbound.invites import Invites
from cardtable_adapters.matrix.inbound.timeline import is_arrival, membership_change
from cardtable_adapters.matrix.origin import Origin
from cardtable_adapters.matrix.private_rooms import PrivateRooms
from cardtable_adapters.matrix.room import Room, Upgrade
from cardtable_adapters.service import Service


class Membership:
    def __init__(
        self,
        server: Homeserver,
        service: Service,
        rooms: dict[str, Room],
        private: PrivateRooms,
        invites: Invites,
    ) -> None:
        self._server = server
        self._service = service
        self._rooms = rooms
        self._private = private
        self._invites = invites
        self._requested: set[Upgrade] = set()
        self._moved: set[str] = set()

    async def invited(self, room_id: str, state: Iterable[Any]) -> None:
        """`state` is as the inviter's homeserver wrote it, unchecked."""
        for event in (each for each in state if isinstance(each, dict)):
            content = part(event, "content")
            about = (event.get("type"), event.get("state_key"), content.get("membership"))
            if about == ("m.room.member", self._server.me, "invite"):
                if content.get("is_direct") is True:
                    await self._private.mark(room_id, private=True)
                await self._invites.enter(room_id, _homeserver_of(str(event.get("sender"))))

    async def changed(self, room: Room, event: Json) -> None:
        me, user = self._server.me, event.get("state_key", "")
        before, after = membership_change(event)
        others = room.members.keys() - {me}
        if not await self._private.includes(room):
            if user == me and is_arrival(event) and not room.is_space:
                await self._service.added_to(room.id, event["event_id"])
        elif is_arrival(event) and user in others and room.encrypted:
            await self._private.prefer(user, room.id)
            await self._service.reachable(user)
        elif is_arrival(event) and user == me != room.creator and others:
            await self._greet(others.pop(), room, event["event_id"])
        elif after == "leave" and not others:
            if before == "invite":
                await self._private.declined(user)
            await self._leave(room)

    async def devices_changed(self, users: Iterable[str]) -> None:
        for user in self._private.without_keys.intersection(users):
            self._private.without_keys.discard(user)
            await self._service.reachable(user)

    async def removed(self, room: Room) -> None:
        """A room that was upgraded stays known until its table has moved."""
        moved = await self._service.recall(f"moved {room.id}")
        if moved or not room.upgrade:
            del self._rooms[room.id]
            self._moved.discard(room.id)
        if not moved and not room.upgrade:
            await self._service.removed_from(room.id)

    def upgraded(self) -> list[Room]:
        """Oldest first, since a table may have to cross several."""
        rooms = [room for room in self._rooms.values() if room.upgrade and room.id not in self._moved]
        return sorted(rooms, key=lambda room: room.upgrade.at if room.upgrade else 0)

    async def follow_upgrade(self, old: Room) -> None:
        """Each room must name the other, or one room's admin could take over another's table."""
        assert old.upgrade
        new = self._rooms.get(old.upgrade.new_room)
        if new is None and old.upgrade not in self._requested:
            self._requested.add(old.upgrade)
            await self._invites.enter(old.upgrade.new_room, _homeserver_of(old.upgrade.by))
        if new is None or not new.succeeds(old.id):
            return
        if await self._private.includes(old):
            await self._private.mark(new.id, private=True)
        else:
            await self._service.chat_moved(old.id, new.id)
        await self._service.remember(f"moved {old.id}", new.id)
        self._requested.discard(old.upgrade)
        self._moved.add(old.id)
        await self._leave(old)

    async def _greet(self, user: str, room: Room, event_id: str) -> None:
        """The first message of a direct chat may have been encrypted before the bot was invited."""
        if room.encrypted:
            await self._private.prefer(user, room.id)
        await self._service.submit(Message(Origin(room.id, event_id).message_id, None, user, "start"))

    async def _leave(self, room: Room) -> None:
        with suppress(RequestFailed):
            await self._server.ask("POST", "rooms", room.id, "leave", body={})


def _homeserver_of(user: str) -> str:
    return user.partition(":")[2]
