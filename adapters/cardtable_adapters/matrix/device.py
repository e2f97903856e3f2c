"""One Matrix device of the bot, from its login to its retirement. This is where the parts are wired."""

from cardtable_adapters.matrix.allowance import Allowance
from cardtable_adapters.matrix.cross_signing import cross_sign
from cardtable_adapters.matrix.door import Door
from cardtable_adapters.matrix.hearing import Hearing
from cardtable_adapters.matrix.homeserver import Homeserver, checked
from cardtable_adapters.matrix.keys import Keys
from cardtable_adapters.matrix.membership import Membership
from cardtable_adapters.matrix.private import PrivateRooms
from cardtable_adapters.matrix.receiver import Receiver
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.sender import Sender
from cardtable_adapters.matrix.session import SessionFolder
from cardtable_adapters.service import Service


class Device:
    def __init__(
        self, server: Homeserver, service: Service, folder: SessionFolder, allowance: Allowance, prefix: str
    ) -> None:
        """`server` is logged in."""
        self._server = server
        self._folder = folder
        rooms: dict[str, Room] = {}
        self._keys = keys = Keys(server, folder)
        self._door = Door(server, service)
        private = PrivateRooms(server, service, keys.devices, rooms)
        self.sender = Sender(server, service, keys, rooms, private, allowance, prefix)
        membership = Membership(server, service, rooms, private, self._door)
        hearing = Hearing(server.me, service, private, self.sender, prefix)
        self._receiver = Receiver(server, service, keys, rooms, membership, hearing)

    async def catch_up(self, password: str) -> bool:
        """False if the device's keys are out of date. Then it has read what it could, and logged out."""
        await self._door.resume()
        if await self._keys.outdated():
            await self._receiver.catch_up()
            await self._receiver.drop_unreadable()
            await checked(self._server.nio.logout())
            return False
        await self._keys.maintain()
        await cross_sign(self._server, self._folder.session, password)
        await self._receiver.catch_up()
        return True

    async def follow(self) -> None:
        """Runs until a request fails."""
        while True:
            await self._keys.maintain()
            await self._receiver.follow()

    async def close(self) -> None:
        await self._door.close()
