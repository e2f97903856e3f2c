"""Sends batches to groups and private chats, and turns Telegram's refusals into the delivery loop's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import structlog
from telegram.error import BadRequest, ChatMigrated, RetryAfter, TelegramError

from cardtable.chat import Batch, Recipient
from cardtable_adapters import pictures
from cardtable_adapters.adapter import ChatGone, RetryLater, Unreachable
from cardtable_adapters.live import Change, LiveMessages
from cardtable_adapters.resume import Resumable
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import errors
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import menu_owner, rows_of
from cardtable_adapters.telegram.errors import seconds_asked
from cardtable_adapters.telegram.outbound.calls import AttachmentRefused, Calls, Content
from cardtable_adapters.telegram.outbound.choices import Choices
from cardtable_adapters.telegram.outbound.editor import TelegramEditor, message_of
from cardtable_adapters.telegram.outbound.markup import pages
from cardtable_adapters.telegram.outbound.parts import Part, parts
from cardtable_adapters.telegram.places import Origin, Place
from cardtable_adapters.telegram.rate_limit import FloodLimits
from cardtable_adapters.telegram.recent import Recent
from cardtable_adapters.telegram.wording import WORDING

__all__ = ["Sender", "seconds_asked"]

log = structlog.get_logger()


class Sender:
    def __init__(self, account: Account, pace: FloodLimits, service: Service) -> None:
        self._account = account
        self._limits = pace
        self._service = service
        self._calls = Calls(account, pace, service)
        editor = TelegramEditor(account, self._calls, service, pace.clock)
        self._live = LiveMessages(service, editor)
        self.choices = Choices(account, self._calls, editor, service, pace.clock)
        self._unsent: Resumable[Part | Change] = Resumable()
        self._muted: Recent[Place, bool] = Recent(pace.clock, 3600)

    async def send(self, batch: Batch) -> None:
        place, language = Place.to(batch.to), batch.posts[-1].language
        if not batch.to.chat and not place.private:
            raise Unreachable(WORDING.text("anonymous", language))
        try:
            await self._unsent.send(batch, self._split, partial(self._send_part, batch))
        except TelegramError as error:
            raise await self._meaning(error, place, language) from None
        self.choices.tidy(place, batch.posts)

    async def _split(self, batch: Batch) -> list[Part | Change]:
        place = Place.to(batch.to)
        suffix, times = self._account.suffix(place), self._account.shows_times
        found: list[Part | Change] = []
        for step in await self._live.steps(batch):
            found += [step] if isinstance(step, Change) else parts(step, place, suffix, local_times=times)
        return found

    async def _send_part(self, batch: Batch, part: Part | Change) -> Sequence[Part]:
        """Returns the parts that are to follow in place of a file that was refused."""
        if isinstance(part, Change):
            await self._live.apply(part)
            return ()
        rows = await rows_of(part.asking, self._service, self._account.mini_app) if part.asking else []
        bare = Content(part.text, rows)
        photo = await pictures.draw(part.picture) if part.picture and not part.file else None
        if photo or part.file:
            with suppress(AttachmentRefused):
                await self._put(batch.to, part, replace(bare, photo=photo, file=part.file))
                return ()
        # If this fails too, the part is kept as it was: a muted bot's photo is refused in the same words.
        await self._put(batch.to, part, bare)
        instead = pages(part.file.instead if part.file else (), self._account.suffix(Place.to(batch.to)))
        return [Part(text, silent=part.silent) for text in instead]

    async def _put(self, to: Recipient, part: Part, content: Content) -> None:
        place, post = Place.to(to), part.asking
        asks_one = post and post.buttons and menu_owner(post)
        tables = (
            [message_of(handle) for handle in (await self._live.handles(to)).values()] if asks_one else []
        )
        # A table with `board=off` has no live message, and its menus stay in the chat as its moves do.
        menu = post if tables else None
        origin = Origin.read(menu.reply_to) if menu and part.whole else None
        if part.replaces and part.replaces not in tables:
            with suppress(BadRequest):
                await self._calls.edit(place.chat, part.replaces, content)
                return
        pressed_here = origin and origin.press and origin.chat == place.chat and not place.private
        if menu and origin and pressed_here and await self.choices.show(place, menu, content, origin):
            return
        sent = await self._calls.send(place, content, silent=part.silent, quotes=part.quotes)
        if menu:
            self.choices.opened(place, menu, sent["message_id"])

    async def _meaning(self, error: TelegramError, place: Place, language: str) -> Exception:
        if isinstance(error, ChatMigrated):
            await self._service.chat_moved(str(place), str(error.new_chat_id))
            return RetryLater(0)
        if isinstance(error, RetryAfter):
            self._limits.hold(place.chat, seconds_asked(error))
            log.warning("Telegram limits a chat", chat=place.chat, seconds=seconds_asked(error))
            # The chat's limit does the waiting, since it must hold back every topic of a forum.
            return RetryLater(0)
        if errors.chat_is_gone(error):
            link = f"t.me/{self._account.username}?start=cards"
            return (
                Unreachable(WORDING.text("open_private_chat", language, link=link))
                if place.private
                else ChatGone()
            )
        if isinstance(error, BadRequest) and errors.bot_is_muted(error):
            if self._muted.changes(place, True):
                log.warning(
                    "the bot may not post in a chat", chat=str(place), reason=self._account.reason(error)
                )
            return errors.NoRightToPost(error)
        return error
