"""Fetches updates. The library's own loop confirms them before they are handled, which could lose a move."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import structlog
from telegram import Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from cardtable_adapters.reconnect import BackOff, Reconnector
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.errors import seconds_asked

log = structlog.get_logger()

_KINDS = ["message", "callback_query", "my_chat_member"]
_LONG_POLL = 25
# Telegram keeps a press for 150 seconds, and an outage may be noticed as much as one poll late.
_LOSES_PRESSES = 100
# A press brings the whole of its message, and reading the rest of that would cost more than the move.
_READ_OF_PRESSED = (
    "message_id",
    "date",
    "chat",
    "message_thread_id",
    "is_topic_message",
    "ephemeral_message_id",
)


class Poller:
    def __init__(
        self,
        account: Account,
        service: Service,
        prepare: Callable[[], Coroutine[Any, Any, None]],
        hand_over: Callable[[Sequence[Update]], Coroutine[Any, Any, None]],
    ) -> None:
        self._account = account
        self._service = service
        self._prepare = prepare
        self._hand_over = hand_over
        self._reconnector = Reconnector(service)
        #: The updates that Telegram has not been told of, in its order, each with its hand-over.
        self._unconfirmed: dict[int, asyncio.Task[None]] = {}
        self._patience = BackOff(0.25, 1)

    async def run(self) -> None:
        try:
            while True:
                try:
                    await self._stay_connected()
                except InvalidToken:
                    raise
                except TelegramError as error:
                    await self._wait_out(error)
        finally:
            for task in self._unconfirmed.values():
                task.cancel()

    async def _stay_connected(self) -> None:
        await self._prepare()
        await self._poll(0)
        # No clock may run out on a move that was waiting to be read.
        await asyncio.gather(*set(self._unconfirmed.values()))
        away = await self._reconnector.connected()
        log.info("connected to Telegram", bot=f"@{self._account.username}")
        if away > _LOSES_PRESSES:
            await self._service.repeat_prompts()
        while True:
            await self._poll(_LONG_POLL)

    async def _poll(self, seconds: int) -> None:
        """A slow hand-over holds up no other: its updates stay unconfirmed, and are passed over."""
        asked = {"timeout": seconds, "allowed_updates": _KINDS, "offset": self._offset()}
        # `get_updates` raises for the whole list if it cannot read one update, and would do so for a day.
        found = await self._account.bot.do_api_request("getUpdates", asked, read_timeout=seconds + 10)
        new = [
            update
            for data in found
            if data["update_id"] not in self._unconfirmed and (update := self._read(data))
        ]
        handing = asyncio.create_task(self._hand_over(new))
        earlier = self._unconfirmed
        self._unconfirmed = {data["update_id"]: earlier.get(data["update_id"], handing) for data in found}
        _, slow = await asyncio.wait(
            {handing, *self._unconfirmed.values()}, timeout=self._patience.next_pause()
        )
        if new or not slow:
            self._patience.reset()

    def _offset(self) -> int | None:
        """It is sent once and forgotten: after a quiet week the ids may start again below it."""
        for number, task in self._unconfirmed.items():
            if not task.done():
                return number
            task.result()
        return next(reversed(self._unconfirmed)) + 1 if self._unconfirmed else None

    def _read(self, data: dict[str, Any]) -> Update | None:
        try:
            if pressed := data.get("callback_query", {}).get("message"):
                data["callback_query"]["message"] = {
                    key: pressed[key] for key in _READ_OF_PRESSED if key in pressed
                }
            return Update.de_json(data, self._account.bot)
        except Exception as error:
            log.error("skipped an update that python-telegram-bot cannot read", error=type(error).__name__)
            return None

    async def _wait_out(self, error: TelegramError) -> None:
        rival = isinstance(error, Conflict)
        await self._reconnector.lost(
            "another program is using this bot's token" if rival else "waiting for Telegram",
            self._account.reason(error),
            seconds_asked(error) if isinstance(error, RetryAfter) else 0,
        )
