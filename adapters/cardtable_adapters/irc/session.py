"""The life of one connection."""

import asyncio
from contextlib import suppress

import structlog

from cardtable_adapters.irc.channels import Channels
from cardtable_adapters.irc.identities import Identities
from cardtable_adapters.irc.inbound import Inbound
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.irc.outbound import Outbound
from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.reconnect import Reconnector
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
        self._channels = Channels(settings.channels, barred, link, service, membership)
        self._inbound = Inbound(link, service, identities, membership, self._channels)
        self.outbound = Outbound(link, identities, membership, self._channels, prefix)

    async def run(self, reconnector: Reconnector) -> str:
        """Returns why the connection was lost, once all that was heard on it is handed over."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._inbound.run())
            upkeep = tasks.create_task(self._maintain(reconnector))
            reason = await self._link.run()
            # Not cancelled: a call to the service that is cut short could still land after the next one.
            self._channels.try_again.set()
            await upkeep
        return reason

    async def _maintain(self, reconnector: Reconnector) -> None:
        with suppress(ConnectionError):
            if mode := self._link.network.bot_mode:
                await self._link.ask(("MODE", self._link.nick, f"+{mode}"))
            await self._channels.join_all()
            await reconnector.connected()
            # IRC keeps no history, so moves typed while the bot was away are lost.
            await self._service.repeat_prompts()
            log.info("on IRC", nick=self._link.nick, account=self._link.account or None)
            while await self._wait_to_retry():
                if not self._link.network.same(self._link.nick, self._settings.irc_nick):
                    await self._link.ask(("NICK", self._settings.irc_nick))
                if await self._channels.join_all():
                    await self._service.repeat_prompts()

    async def _wait_to_retry(self) -> bool:
        with suppress(TimeoutError):
            # Not `wait_for`, which swallows a cancellation that comes as the connection is lost.
            async with asyncio.timeout(self._settings.irc_timeout * 3):
                await self._channels.try_again.wait()
        self._channels.try_again.clear()
        return not self._link.lost
