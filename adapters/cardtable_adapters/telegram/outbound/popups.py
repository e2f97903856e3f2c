"""Answers presses. Telegram takes one answer for each, and the button spins until it comes."""

import asyncio
from contextlib import suppress

from telegram.error import BadRequest, RetryAfter, TelegramError

from cardtable.chat import Batch
from cardtable_adapters.adapter import RetryLater
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.errors import seconds_asked
from cardtable_adapters.telegram.outbound.markup import popup_text
from cardtable_adapters.telegram.places import Origin, Place


class Popups:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._stand_ins: dict[str, asyncio.TimerHandle | asyncio.Task[None]] = {}

    async def send(self, batch: Batch) -> None:
        for post in batch.posts:
            if origin := Origin.read(post.reply_to):
                self._cancel(origin.press)
                text = popup_text(post.lines, self._account.suffix(Place(origin.chat)))
                try:
                    await self._answer(origin.press, text)
                except RetryAfter as error:
                    raise RetryLater(seconds_asked(error)) from None

    def answer_after(self, seconds: float, press: str, text: str) -> None:
        """Answers in the background, unless the table's own answer comes first."""

        async def stand_in() -> None:
            with suppress(TelegramError):
                await self._answer(press, text)
            del self._stand_ins[press]

        def start() -> None:
            self._stand_ins[press] = asyncio.create_task(stand_in())

        self._cancel(press)
        self._stand_ins[press] = asyncio.get_running_loop().call_later(seconds, start)

    def close(self) -> None:
        for stand_in in self._stand_ins.values():
            stand_in.cancel()

    def _cancel(self, press: str) -> None:
        if stand_in := self._stand_ins.pop(press, None):
            stand_in.cancel()

    async def _answer(self, press: str, text: str) -> None:
        alert = {"text": text, "show_alert": True} if text else {}
        # The press has expired or has been answered, and nothing can be done about either.
        with suppress(BadRequest):
            await self._account.call("answerCallbackQuery", callback_query_id=press, **alert)
