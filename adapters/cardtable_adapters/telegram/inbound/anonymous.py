"""Anonymous admins and channels, who all share one fake sender and so cannot have a seat."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from telegram import ReplyParameters
from telegram.error import TelegramError

from cardtable.chat import Message
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.languages import Languages
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.rate_limit import FloodLimits
from cardtable_adapters.telegram.wording import WORDING

_QUIET_FOR = 60


class Anonymous:
    def __init__(
        self, account: Account, pace: FloodLimits, service: Service, languages: Languages | None = None
    ) -> None:
        self._languages = languages or Languages(service, pace.clock)
        self._account = account
        self._pace = pace
        self._service = service
        self._told: dict[Place, asyncio.Task[None]] = {}

    async def admit(self, message: Message, sender: int, place: Place, message_id: int) -> Message | None:
        """The message as one from the chat `sender`, or None if it needs a person."""
        # An anonymous admin is still an admin, and may look on and referee.
        if not self._service.needs_person(message):
            return replace(message, user=str(sender), admin=sender == place.chat)
        typed = message.text.strip().removeprefix(self._service.prefix).lower().split()
        ours = message.addressed or (typed and typed[0].rstrip(".") in dict(await self._service.menu()))
        if ours and place not in self._told:
            self._told[place] = asyncio.create_task(self._explain(place, message_id))
        return None

    def close(self) -> None:
        for telling in self._told.values():
            telling.cancel()

    async def _explain(self, place: Place, message_id: int) -> None:
        language = await self._languages.of_chat(place)
        with suppress(TelegramError):
            async with self._pace.slot(place.chat):
                await self._account.bot.send_message(
                    place.chat,
                    WORDING.text("anonymous", language),
                    message_thread_id=place.topic,
                    reply_parameters=ReplyParameters(message_id, allow_sending_without_reply=True),
                )
        await asyncio.sleep(_QUIET_FOR)
        del self._told[place]
