"""Which channels the bot should be in, and getting into them."""

import asyncio
import uuid

import structlog

from cardtable.chat import clean
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.service import Service

log = structlog.get_logger()

_BANNED = "474"


class Channels:
    """`barred` holds the chats that threw the bot out, and outlasts the connection."""

    def __init__(
        self, keys: dict[str, str], barred: set[str], link: Link, service: Service, membership: Membership
    ) -> None:
        self.try_again = asyncio.Event()
        self._wanted = {link.network.fold(name): (name, key) for name, key in keys.items()}
        self._barred = barred
        self._link = link
        self._service = service
        self._membership = membership
        self._refusals: dict[str, str] = {}

    def is_wanted(self, chat: str) -> bool:
        return chat in self._wanted and chat not in self._barred

    async def join_all(self) -> bool:
        """Tries each wanted channel that the bot is not in, and says whether it got into any."""
        missing = [chat for chat in self._wanted if self.is_wanted(chat) and chat not in self._membership]
        return any([await self._join(chat) for chat in missing])

    async def thrown_out(self, chat: str) -> None:
        log.warning("thrown out of a channel: invite the bot, or restart it, to bring it back", channel=chat)
        self._barred.add(chat)
        self._membership.leave(chat)
        await self._service.removed_from(chat)
        await self._service.remember(f"joined:{chat}", None)

    def invited(self, chat: str) -> None:
        if chat in self._wanted:
            self._barred.discard(chat)
            self.try_again.set()

    async def _join(self, chat: str) -> bool:
        name, key = self._wanted[chat]
        replies = await self._link.ask(("JOIN", name, key) if key else ("JOIN", name), ("WHO", name))
        await self._link.caught_up()
        if chat in self._membership:
            self._refusals.pop(chat, None)
            await self._greet(chat)
            return True
        errors = [reply for reply in replies if reply.is_error]
        reason = clean(errors[0].reason, 200) if errors else "no answer"
        if self._refusals.get(chat) != reason:
            self._refusals[chat] = reason
            log.warning("cannot join a channel", channel=chat, reason=reason)
        if errors and errors[0].command == _BANNED:
            await self.thrown_out(chat)
        return False

    async def _greet(self, chat: str) -> None:
        # Only a first visit is greeted: a restart or a reconnection is no news.
        if not await self._service.recall(f"joined:{chat}"):
            await self._service.added_to(chat, uuid.uuid4().hex)
        await self._service.remember(f"joined:{chat}", "yes")
