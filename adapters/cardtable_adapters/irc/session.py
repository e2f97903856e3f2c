"""The life of one connection."""

import asyncio
from contextlib import suppress

import structlog

from cardtable_adapters.irc.doors import Doors
from cardtable_adapters.irc.hearing import Hearing
from cardtable_adapters.irc.identities import Identities
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.irc.speaking import Speaking
from cardtable_adapters.service import Service

log = structlog.get_logger()


class Session:
    def __init__(
        self, link: Link, service: Service, settings: IrcSettings, barred: set[str], prefix: str
    ) -> None:
        self._link = link
        self._service = service
        self._settings = settings
        membership = Membership(link.network)
        identities = Identities(service, link, membership)
        self._doors = Doors(settings.channels, barred, link, service, membership)
        self._hearing = Hearing(link, service, identities, membership, self._doors)
        self.speaking = Speaking(link, identities, membership, self._doors, prefix)

    async def run(self) -> str:
        """Returns why the connection was lost, once all that was heard on it is handed over."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._hearing.run())
            upkeep = tasks.create_task(self._keep_up())
            reason = await self._link.run()
            # Not cancelled: a call to the service that is cut short could still land after the next one.
            self._doors.knock.set()
            await upkeep
        return reason

    async def _keep_up(self) -> None:
        with suppress(ConnectionError):
            if mode := self._link.network.bot_mode:
                await self._link.ask(("MODE", self._link.nick, f"+{mode}"))
            await self._doors.join_all()
            await self._service.connected()
            # IRC keeps no history, so moves typed while the bot was away are lost.
            await self._service.repeat_prompts()
            log.info("on IRC", nick=self._link.nick, account=self._link.account or None)
            while await self._rest():
                if not self._link.network.same(self._link.nick, self._settings.irc_nick):
                    await self._link.ask(("NICK", self._settings.irc_nick))
                if await self._doors.join_all():
                    await self._service.repeat_prompts()

    async def _rest(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._doors.knock.wait(), self._settings.irc_timeout * 3)
        self._doors.knock.clear()
        return not self._link.lost
