"""One Matrix device of the bot, from its login to its retirement. This is where the parts are wired."""

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.matrix.account.cross_signing import cross_sign
from cardtable_adapters.matrix.account.keys import Keys
from cardtable_adapters.matrix.account.login import log_out
from cardtable_adapters.matrix.account.profile import ensure_avatar
from cardtable_adapters.matrix.account.session import SessionFolder
from cardtable_adapters.matrix.homeserver import Homeserver
from cardtable_adapters.matrix.inbound.invites import Invites
from cardtable_adapters.matrix.inbound.membership import Membership
from cardtable_adapters.matrix.inbound.messages import MessageHandler
from cardtable_adapters.matrix.inbound.sync import Receiver
from cardtable_adapters.matrix.outbound.controls import Controls
from cardtable_adapters.matrix.outbound.destinations import Destinations
from cardtable_adapters.matrix.outbound.events import EventWriter
from cardtable_adapters.matrix.outbound.rate_limit import EventBudget
from cardtable_adapters.matrix.outbound.sender import Sender
from cardtable_adapters.matrix.private_rooms import PrivateRooms
from cardtable_adapters.matrix.room import Room
from cardtable_adapters.matrix.settings import MatrixSettings
from cardtable_adapters.service import Service


class Connection:
    def __init__(
        self, server: Homeserver, service: Service, folder: SessionFolder, budget: EventBudget, prefix: str
    ) -> None:
        """`server` is logged in."""
        self._server = server
        self._folder = folder
        rooms: dict[str, Room] = {}
        self._keys = keys = Keys(server, folder)
        self._invites = Invites(server, service)
        self.private = private = PrivateRooms(server, service, keys.devices, rooms, budget)
        events = EventWriter(server, keys, budget)
        destinations = Destinations(events, rooms, private)
        self.sender = Sender(service, events, destinations, Controls(events, service, prefix), prefix)
        membership = Membership(server, service, rooms, private, self._invites)
        handler = MessageHandler(server.me, service, private, destinations.remark, prefix)
        self._receiver = Receiver(server, service, keys, rooms, membership, handler)

    async def catch_up(self, settings: MatrixSettings) -> bool:
        """False if the device's keys are out of date. Then it has read what it could, and logged out."""
        await self._invites.resume()
        if await self._keys.outdated():
            if settings.method == "token":
                raise Fatal(
                    f"The device of CARDTABLE_MATRIX_TOKEN has other keys than those in {self._folder.path}, "
                    "as after a restore or with an app's token: log in afresh for a new token"
                )
            await self._receiver.catch_up()
            await self._receiver.drop_unreadable()
            await log_out(self._server, settings)
            return False
        await self._keys.maintain()
        password = settings.matrix_password.get_secret_value() if settings.matrix_password else None
        await cross_sign(self._server, self._folder.session, password)
        await ensure_avatar(self._server)
        await self._receiver.catch_up()
        return True

    async def follow(self) -> None:
        """Runs until a request fails."""
        while True:
            await self._keys.maintain()
            await self._receiver.follow()

    async def close(self) -> None:
        await self._invites.close()
