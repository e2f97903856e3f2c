"""Wires the adapter's parts together."""

import asyncio
from contextlib import closing
from typing import Self

import structlog
from telegram.error import InvalidToken, TelegramError

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import Adapter, Fatal, RetryLater, Surroundings
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account, rejection
from cardtable_adapters.telegram.command_menu import publish_menu, publish_translated_menus
from cardtable_adapters.telegram.inbound.admins import Admins
from cardtable_adapters.telegram.inbound.anonymous import Anonymous
from cardtable_adapters.telegram.inbound.polling import Poller
from cardtable_adapters.telegram.inbound.receiving import Receiver
from cardtable_adapters.telegram.languages import Languages
from cardtable_adapters.telegram.outbound.popups import Popups
from cardtable_adapters.telegram.outbound.sending import Sender
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.rate_limit import Clock, FloodLimits
from cardtable_adapters.telegram.settings import TelegramSettings

log = structlog.get_logger()


class TelegramAdapter(Adapter):
    needs = ("TELEGRAM_TOKEN",)
    # A backlog is collapsed and merged within a batch.
    batch_limit = 300
    edits = True
    popups = True
    platform = "telegram"

    _sender: Sender
    _languages: Languages

    def __init__(self, settings: TelegramSettings, clock: Clock) -> None:
        self._account = Account(settings)
        self._clock = clock
        self._limits = FloodLimits(clock)
        self._popups = Popups(self._account)

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(TelegramSettings.read(), Clock())

    async def listen(self, service: Service) -> None:
        account = self._account
        self._sender = Sender(account, self._limits, service)
        self._languages = languages = Languages(service, self._clock)
        anonymous = Anonymous(account, self._limits, service, languages)
        choices, admins = self._sender.choices, Admins(account, self._clock)
        receiver = Receiver(account, service, admins, anonymous, self._popups, choices.go_back, languages)

        async def prepare() -> None:
            await account.log_in()
            # Telegram refuses polls while a webhook is set. Waiting updates are kept.
            await account.bot.delete_webhook()
            await publish_menu(account, await service.menu())

        async with account:
            with closing(anonymous), closing(self._popups), closing(choices):
                translating = asyncio.create_task(publish_translated_menus(account, service))
                try:
                    await Poller(account, service, prepare, receiver.hand_over).run()
                except InvalidToken as error:
                    raise rejection(error) from None
                finally:
                    translating.cancel()

    async def wait_to_send(self, to: Recipient) -> None:
        if not to.popup:
            await self._limits.wait(Place.to(to).chat)

    async def send(self, batch: Batch) -> None:
        await self._languages.note(batch)
        try:
            await (self._popups if batch.to.popup else self._sender).send(batch)
        except RetryLater:
            raise
        except TelegramError as error:
            # The batch is tried again. Whether the token is still good is for the poller to say.
            log.warning("Telegram did not take a post", reason=self._account.reason(error))
            raise

    async def check_login(self) -> str:
        async with self._account:
            try:
                await self._account.log_in()
            except InvalidToken as error:
                raise rejection(error) from None
            except TelegramError as error:
                reason = self._account.reason(error)
                raise Fatal(
                    f"Telegram is out of reach ({reason}): check the network and CARDTABLE_TELEGRAM_API_URL"
                ) from None
        return f"logged in as @{self._account.username}"
