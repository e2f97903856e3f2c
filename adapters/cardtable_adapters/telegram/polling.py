"""Fetches updates. The library's own loop confirms them before they are handled, which could lose a move."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import structlog
from telegram import Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.sending import seconds_asked

log = structlog.get_logger()

_KINDS = ["message", "callback_query", "my_chat_member"]
_LONG_POLL = 25
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 4
# Telegram keeps a press for 150 seconds, and an outage may be noticed as much as one poll late.
_LOSES_PRESSES = 100


class Poller:
    def __init__(
        self,
        account: Account,
        service: Service,
        prepare: Callable[[], Awaitable[None]],
        hand_over: Callable[[Sequence[Update]], Awaitable[None]],
    ) -> None:
        self._account = account
        self._service = service
        self._prepare = prepare
        self._hand_over = hand_over
        self._offset: int | None = None
        self._pause = 0.0

    async def run(self) -> None:
        while True:
            try:
                await self._stay_connected()
            except InvalidToken:
                raise
            except TelegramError as error:
                await self._wait_out(error)

    async def _stay_connected(self) -> None:
        await self._prepare()
        await self._poll(0)
        away = await self._service.connected()
        log.info("connected to Telegram", bot=f"@{self._account.username}")
        if away > _LOSES_PRESSES:
            await self._service.repeat_prompts()
        while True:
            await self._poll(_LONG_POLL)
            self._pause = 0

    async def _poll(self, seconds: int) -> None:
        asked: dict[str, Any] = {"timeout": seconds, "allowed_updates": _KINDS}
        if self._offset is not None:
            asked["offset"] = self._offset
        # `get_updates` raises for the whole list if it cannot read one update, and would do so for a day.
        found = await self._account.bot.do_api_request("getUpdates", asked, read_timeout=seconds + 10)
        await self._hand_over([update for data in found if (update := self._read(data))])
        # An offset is sent once and forgotten: after a quiet week the ids may start again below it.
        self._offset = found[-1]["update_id"] + 1 if found else None

    def _read(self, data: dict[str, Any]) -> Update | None:
        try:
            return Update.de_json(data, self._account.bot)
        except Exception as error:
            log.error("skipped an update that python-telegram-bot cannot read", error=type(error).__name__)
            return None

    async def _wait_out(self, error: TelegramError) -> None:
        if not self._pause:
            rival = isinstance(error, Conflict)
            event = "another program is using this bot's token" if rival else "waiting for Telegram"
            log.warning(event, reason=self._account.reason(error))
        await self._service.disconnected()
        self._pause = min(self._pause * 2, _LONGEST_PAUSE) or _FIRST_PAUSE
        await asyncio.sleep(seconds_asked(error) if isinstance(error, RetryAfter) else self._pause)
