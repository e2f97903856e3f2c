"""The calls that send, edit and delete one message, each within the flood limits."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import structlog
from telegram import InputFile, InputMediaPhoto
from telegram.error import BadRequest, NetworkError

from cardtable.chat import File
from cardtable_adapters.priority import Priority
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import errors
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import Rows, without_links
from cardtable_adapters.telegram.groups import comment_thread
from cardtable_adapters.telegram.outbound.markup import Text
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.rate_limit import FloodLimits

log = structlog.get_logger()

_NO_PREVIEW = '{"is_disabled":true}'


class AttachmentRefused(Exception):
    """The chat did not take a photo or a file, and may take the text alone."""


@dataclass(frozen=True, slots=True)
class Content:
    """What one message shows."""

    text: Text
    keyboard: Rows = field(default_factory=list)
    photo: bytes | None = None
    file: File | None = None


class Calls:
    """Each raises `AttachmentRefused` or the library's errors. Refused markup is sent again as plain text."""

    def __init__(self, account: Account, limits: FloodLimits, service: Service) -> None:
        self._account = account
        self._limits = limits
        self._service = service

    async def send(
        self, place: Place, content: Content, *, silent: bool, quotes: int | None = None, **more: Any
    ) -> dict[str, Any]:
        """Returns the message. `quotes` is the id of one that it replies to."""
        more |= {"message_thread_id": place.topic, "disable_notification": silent or None}
        if quotes := quotes or await comment_thread(place, self._service):
            more["reply_parameters"] = {"message_id": quotes, "allow_sending_without_reply": True}
        method = "sendDocument" if content.file else "sendPhoto" if content.photo else "sendMessage"
        sent: dict[str, Any] = await self._show(method, place.chat, content, more)
        return sent

    async def edit(self, chat: int, message: int, content: Content, *, captioned: bool = False) -> None:
        """A message that is `captioned` has a photo, which it keeps unless `content` has another."""
        method = (
            "editMessageMedia" if content.photo else "editMessageCaption" if captioned else "editMessageText"
        )
        await self._show(method, chat, content, {"message_id": message})

    async def edit_ephemeral(self, chat: int, user: int, message: int, content: Content) -> None:
        which = {"receiver_user_id": user, "ephemeral_message_id": message}
        await self._show("editEphemeralMessageText", chat, content, which)

    async def set_keyboard(self, chat: int, message: int, keyboard: Rows) -> None:
        markup = {"inline_keyboard": keyboard}
        await self._call("editMessageReplyMarkup", chat, {"message_id": message, "reply_markup": markup})

    async def delete(self, chat: int, message: int, priority: Priority | None = None) -> None:
        """Telegram lets a bot delete only for 48 hours. After that the message just loses its buttons."""
        try:
            await self._call("deleteMessage", chat, {"message_id": message}, priority)
        except BadRequest as error:
            if "not found" not in error.message.lower():
                with suppress(BadRequest):
                    await self.set_keyboard(chat, message, [])

    async def delete_ephemeral(self, chat: int, user: int, message: int) -> None:
        which = {"receiver_user_id": user, "ephemeral_message_id": message}
        await self._call("deleteEphemeralMessage", chat, which, Priority.REST)

    async def _show(
        self, method: str, chat: int, content: Content, fields: dict[str, Any], *, retry_upload: bool = True
    ) -> Any:
        try:
            return await self._call(method, chat, fields | _fields(method, content))
        except BadRequest as error:
            if errors.chat_is_gone(error) or errors.bot_is_muted(error) or errors.message_is_lost(error):
                raise
            simpler = self._simpler(content, error)
            if not (simpler or content.photo or content.file):
                raise
            log.warning("sending a simpler message", chat=chat, reason=self._account.reason(error))
            if not simpler:
                raise AttachmentRefused from error
            return await self._show(method, chat, simpler, fields)
        except NetworkError as error:
            if not content.photo:
                raise
            # One failure may be chance. A link too slow for any upload must not stop the game.
            if not retry_upload:
                raise AttachmentRefused from error
            return await self._show(method, chat, content, fields, retry_upload=False)

    def _simpler(self, content: Content, error: BadRequest) -> Content | None:
        """Without the part of its markup that Telegram has refused, if it has."""
        reason = error.message.lower()
        if "tg-time" in reason:
            self._account.shows_times = False
        if "url" in reason and without_links(content.keyboard) != content.keyboard:
            return replace(content, keyboard=without_links(content.keyboard))
        if "entit" in reason and content.text.html:
            return replace(content, text=content.text._replace(html=""))
        return None

    async def _call(
        self, method: str, chat: int, fields: dict[str, Any], priority: Priority | None = None
    ) -> Any:
        try:
            async with self._limits.slot(chat, priority):
                return await self._account.call(method, chat_id=chat, **fields)
        except BadRequest as error:
            if not errors.nothing_changed(error):
                raise


def _fields(method: str, content: Content) -> dict[str, Any]:
    words, mode = (content.text.html, "HTML") if content.text.html else (content.text.plain, None)
    fields: dict[str, Any] = {
        "reply_markup": {"inline_keyboard": content.keyboard} if content.keyboard else None
    }
    if method == "editMessageMedia" and content.photo:
        return fields | {"media": InputMediaPhoto(content.photo, words, mode, filename="table.png")}
    if content.file:
        fields["document"] = InputFile(content.file.text.encode(), content.file.name)
    elif content.photo:
        fields["photo"] = InputFile(content.photo, "table.png")
    elif method != "editMessageCaption":
        return fields | {"text": words, "parse_mode": mode, "link_preview_options": _NO_PREVIEW}
    return fields | {"caption": words, "parse_mode": mode}
