"""Sends batches to groups and private chats, and says what Telegram's refusals mean."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

import structlog
from telegram import LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, RetryAfter

from cardtable.chat import Batch, Recipient
from cardtable_adapters import pictures
from cardtable_adapters.adapter import ChatGone, RetryLater, Unreachable
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import keyboard
from cardtable_adapters.telegram.markup import pages
from cardtable_adapters.telegram.pace import Pace
from cardtable_adapters.telegram.parts import Part, parts
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.wording import WORDING

log = structlog.get_logger()

_GONE = ("chat not found", "thread not found", "topic_deleted", "peer_id_invalid", "chat was deactivated")
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Sender:
    def __init__(self, account: Account, pace: Pace, service: Service) -> None:
        self._account = account
        self._bot = account.bot
        self._pace = pace
        self._service = service
        # A batch that failed half way comes back whole, and its first messages must not be sent again.
        self._unsent: dict[Recipient, tuple[str, list[Part]]] = {}

    async def send(self, batch: Batch) -> None:
        place = Place.to(batch.to)
        if not batch.to.chat and not place.private:
            raise Unreachable(WORDING["anonymous"])
        batch_id, unsent = self._unsent.pop(batch.to, ("", []))
        if batch_id != batch.id:
            unsent = parts(batch.posts, place, self._account.suffix(place))
        try:
            while unsent:
                unsent[:1] = await self._attempt(unsent[0], place)
        except ChatMigrated as moved:
            await self._service.chat_moved(str(place), str(moved.new_chat_id))
            raise RetryLater(0) from None
        except (Forbidden, NetworkError, RetryAfter) as error:
            if _is_gone(error):
                link = f"t.me/{self._account.username}?start=cards"
                advice = WORDING["open_private_chat"].format(link=link)
                raise (Unreachable(advice) if place.private else ChatGone()) from None
            self._unsent[batch.to] = batch.id, unsent
            if not isinstance(error, RetryAfter):
                raise
            self._pace.hold(place.chat, seconds_asked(error))
            log.warning("Telegram limits a chat", chat=place.chat, seconds=seconds_asked(error))
            # The pace does the waiting, since it must hold back every topic of a forum.
            raise RetryLater(0) from None

    async def _attempt(self, part: Part, place: Place) -> list[Part]:
        """Sends a part, or returns simpler ones to send in its place."""
        photo = await pictures.draw(part.picture) if part.picture and not part.file else None
        try:
            await self._request(part, place, photo)
        except NetworkError as error:
            refused = isinstance(error, BadRequest)
            if refused and "not modified" in error.message:
                return []
            simpler = self._simpler(part, place) if refused or photo else []
            if not simpler or _is_gone(error):
                raise
            log.warning("sending a simpler message", chat=place.chat, reason=self._account.reason(error))
            return simpler
        return []

    def _simpler(self, part: Part, place: Place) -> list[Part]:
        if part.file:
            instead = pages(part.file.instead, self._account.suffix(place))
            return [replace(part, file=None), *map(Part, instead)]
        if part.picture or part.replaces:
            return [replace(part, picture=None, replaces=None)]
        if part.text.html:
            return [replace(part, text=part.text._replace(html=""))]
        return []

    async def _request(self, part: Part, place: Place, photo: bytes | None) -> None:
        text = part.text.html or part.text.plain
        how: dict[str, Any] = {
            "parse_mode": "HTML" if part.text.html else None,
            "reply_markup": await keyboard(part.asking, self._service) if part.asking else None,
        }
        if not part.replaces:
            how["message_thread_id"] = place.topic
            how["disable_notification"] = part.silent or None
        if part.quotes:
            how["reply_parameters"] = ReplyParameters(part.quotes, allow_sending_without_reply=True)
        async with self._pace.slot(place.chat):
            if part.file:
                content = part.file.text.encode()
                await self._bot.send_document(place.chat, content, text, filename=part.file.name, **how)
            elif photo:
                await self._bot.send_photo(place.chat, photo, text, filename="table.png", **how)
            elif part.replaces:
                await self._bot.edit_message_text(
                    text, place.chat, part.replaces, link_preview_options=_NO_PREVIEW, **how
                )
            else:
                await self._bot.send_message(place.chat, text, link_preview_options=_NO_PREVIEW, **how)


def seconds_asked(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _is_gone(error: Exception) -> bool:
    """A bot that is only muted, or whose topic is closed, gets a 400 of another kind and tries again."""
    return isinstance(error, Forbidden) or any(sign in str(error).lower() for sign in _GONE)
