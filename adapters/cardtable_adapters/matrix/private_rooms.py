"""Private rooms: which rooms are, and which one a player's cards may go to."""

from cardtable_adapters.adapter import RetryLater, Unreachable
from cardtable_adapters.matrix.account.devices import Devices
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused
from cardtable_adapters.matrix.outbound.rate_limit import DEFAULT_INTERVAL, EventBudget
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.wording import words
from cardtable_adapters.service import Service

# So that someone who declines an invitation does not get another with every card.
_DAYS_LEFT_ALONE = 1 / 24
_DAYS_KEPT = 3650


class PrivateRooms:
    """A room is private if the bot opened it or was invited to it as a direct chat, until a third comes."""

    def __init__(
        self,
        server: Homeserver,
        service: Service,
        devices: Devices,
        rooms: dict[str, Room],
        budget: EventBudget,
    ) -> None:
        self._server = server
        self._service = service
        self._devices = devices
        self._rooms = rooms
        self._budget = budget
        self._private: dict[str, bool] = {}
        #: People who have joined their room, but have no device that could read it.
        self.without_keys: set[str] = set()

    async def mark(self, room_id: str, *, private: bool) -> None:
        await self._service.remember(f"room {room_id}", "private" if private else "group", days=_DAYS_KEPT)
        self._private[room_id] = private

    async def includes(self, room: Room) -> bool:
        if room.id not in self._private:
            note = await self._service.recall(f"room {room.id}")
            self._private.setdefault(room.id, note == "private" if note else room.creator == self._server.me)
        if self._private[room.id] and len(room.members) > 2:
            await self.mark(room.id, private=False)
        return self._private[room.id]

    async def prefer(self, user: str, room_id: str) -> None:
        if await self._service.recall("room", user=user) != room_id:
            await self._service.remember("room", room_id, user=user)

    async def declined(self, user: str) -> None:
        await self._service.remember(f"declined {digest(user)}", "yes", days=_DAYS_LEFT_ALONE)

    async def is_unencrypted_chat(self, user: str, room: Room) -> bool:
        """Whether `room` is a direct chat that `user` opened without encryption."""
        if room.encrypted or not await self.includes(room):
            return False
        return await self._membership(user, room.id) == "join"

    async def _membership(self, user: str, room_id: str) -> str | None:
        """`join` or `invite`, if only `user` and the bot are in the room. It asks, as a sync may lag."""
        try:
            events = (await self._server.ask("GET", "rooms", room_id, "members"))["chunk"]
        except Refused as refusal:
            if refusal.final:
                return None
            raise
        everyone: dict[str, str] = {event["state_key"]: event["content"]["membership"] for event in events}
        present = {member for member, state in everyone.items() if state in ("join", "invite")}
        if present != {user, self._server.me}:
            return None
        room = self._rooms.get(room_id)
        if room is None or user not in room.members:
            raise RetryLater(0.25)
        return everyone[user] if not room.upgrade and await self.includes(room) else None

    def pairs_with(self, user: str) -> list[str]:
        """The encrypted rooms that have only `user` and the bot, as far as the last sync knows."""
        return [
            r.id for r in self._rooms.values() if r.encrypted and len(r.members) == 2 and user in r.members
        ]

    async def encrypted_room(self, user: str, language: str = "en") -> Room:
        """The room for a player's cards. Until they can read it there is none, and they get advice."""
        preferred = await self._service.recall("room", user=user)
        pairs = self.pairs_with(user)
        invited = False
        for room_id in dict.fromkeys([preferred, *pairs] if preferred else pairs):
            membership = await self._membership(user, room_id)
            invited |= membership == "invite"
            if membership == "join" and self._rooms[room_id].encrypted:
                self.without_keys.add(user)
                if not await self._devices.of([user]):
                    raise Unreachable(words("no_keys", language))
                self.without_keys.discard(user)
                return self._rooms[room_id]
        if invited or await self._invite(user, language):
            raise Unreachable(words("accept", language))
        raise Unreachable(words("write_to_me", language, bot=self._server.me))

    async def _invite(self, user: str, language: str) -> bool:
        if await self._service.recall(f"declined {digest(user)}"):
            return False
        # A new room counts as one event, and has a slower limit of its own too.
        await self._budget.take()
        try:
            room_id = (await self._server.ask("POST", "createRoom", body=_new_room(user, language)))[
                "room_id"
            ]
        except Refused as refusal:
            if refusal.status == 429 and refusal.wait <= DEFAULT_INTERVAL:
                self._budget.refused(refusal.wait)
                raise RetryLater(0) from None
            if refusal.status == 429:
                raise RetryLater(refusal.wait) from None
            # 502 is the player's homeserver failing, after the room was made. Retries would make more.
            if not refusal.final and not (refusal.status == 502 and refusal.code):
                raise
            await self.declined(user)
            return False
        self._budget.spend(taken=True)
        await self.prefer(user, room_id)
        return True


def _new_room(user: str, language: str) -> Json:
    return {
        "preset": "private_chat",
        "is_direct": True,
        "invite": [user],
        "name": words("room_name", language),
        "topic": words("room_topic", language),
        "power_level_content_override": {"invite": 100},
        "initial_state": [
            {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}},
            {"type": "m.room.guest_access", "content": {"guest_access": "forbidden"}},
        ],
    }
