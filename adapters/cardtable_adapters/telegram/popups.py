"""Answers presses. Telegram takes one answer for each, and the button spins until it comes."""

import asyncio
from contextlib import suppress

from telegram.error import BadRequest, RetryAfter, TelegramError

from cardtable.chat import Batch
from cardtable_adapters.adapter import RetryLater
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.markup import popup_text
from cardtable_adapters.telegram.places import Origin, Place
from cardtable_adapters.telegram.sending import seconds_asked


class Popups:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._stand_ins: dict[str, asyncio.Task[None]] = {}

    async def send(self, batch: Batch) -> None:
        for post in batch.posts:
            if origin := Origin.read(post.reply_to):
                if stand_in := self._stand_ins.pop(origin.press, None):
                    stand_in.cancel()
                text = popup_text(post.lines, self._account.suffix(Place(origin.chat)))
                try:
                    await self._answer(origin.press, text)
                except RetryAfter as error:
                    raise RetryLater(seconds_asked(error)) from None

    def answer_after(self, seconds: float, press: str, text: str) -> None:
        """Answers in the background, unless the table's own answer comes first."""

        async def stand_in() -> None:
            await asyncio.sleep(seconds)
            with suppress(TelegramError):
                await self._answer(press, text)
            del self._stand_ins[press]

        if earlier := self._stand_ins.get(press):
            earlier.cancel()
        self._stand_ins[press] = asyncio.create_task(stand_in())

    def close(self) -> None:
        for stand_in in self._stand_ins.values():
            stand_in.cancel()

    async def _answer(self, press: str, text: str) -> None:
        # The press has expired or has been answered, and nothing can be done about either.
        with suppress(BadRequest):
            await self._account.bot.answer_callback_query(press, text or None, show_alert=bool(text))
