"""Live messages on Telegram: a text, or a photo with its caption."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from telegram.error import BadRequest

from cardtable.chat import Post, Recipient
from cardtable_adapters import pictures
from cardtable_adapters.live import CannotEdit
from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import errors
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import rows_of
from cardtable_adapters.telegram.outbound.calls import AttachmentRefused, Calls, Content
from cardtable_adapters.telegram.outbound.markup import LONGEST_CAPTION, LONGEST_TEXT, Text
from cardtable_adapters.telegram.outbound.parts import NO_WORDS, texts_of
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.recent import Recent

# Otherwise each move in a chat that allows no photos would cost two calls.
_NO_PHOTOS_FOR = 600


class _Handle(NamedTuple):
    """A message's id, and the digest of its `picture`.

    One that was `too_long` for a caption stays a text: each change back would cost a new message.
    """

    message: int = 0
    picture: str = ""
    too_long: bool = False

    @classmethod
    def read(cls, handle: str) -> Self:
        message, picture, too_long = handle.split(":")
        return cls(int(message), picture, too_long == "1")

    def __str__(self) -> str:
        return f"{self.message}:{self.picture}:{self.too_long:d}"


class TelegramEditor:
    def __init__(self, account: Account, calls: Calls, service: Service, clock: Clock) -> None:
        self._account = account
        self._calls = calls
        self._service = service
        self._no_photos: Recent[int, bool] = Recent(clock, _NO_PHOTOS_FOR)
        #: By chat and message, the post that each live message shows.
        self.showing: Recent[tuple[int, int], Post] = Recent(clock, 3600)

    async def create(self, to: Recipient, post: Post) -> str:
        place = Place.to(to)

        async def send(content: Content, captioned: bool) -> int:
            return int((await self._calls.send(place, content, silent=post.quiet))["message_id"])

        return await self._show(place, post, _Handle(), send)

    async def edit(self, to: Recipient, handle: str, post: Post) -> str:
        place, old = Place.to(to), _Handle.read(handle)

        async def edit(content: Content, captioned: bool) -> int:
            # A text can become a photo, but a photo cannot become a text.
            if old.picture and not captioned:
                raise CannotEdit
            await self._calls.edit(place.chat, old.message, content, captioned=captioned)
            return old.message

        try:
            return await self._show(place, post, old, edit)
        except BadRequest as error:
            if errors.chat_is_gone(error) or errors.bot_is_muted(error):
                raise
            raise CannotEdit from None

    async def delete(self, to: Recipient, handle: str) -> None:
        await self._calls.delete(Place.to(to).chat, _Handle.read(handle).message)

    async def _show(
        self, place: Place, post: Post, old: _Handle, put: Callable[[Content, bool], Awaitable[int]]
    ) -> str:
        """`put(content, captioned)` makes the call, and returns the message's id."""
        rows = await rows_of(post, self._service, self._account.mini_app)
        picture = "" if old.too_long or self._no_photos.get(place.chat) else _picture_of(post, old)
        caption = self._caption(post, place) if picture else None
        photo = (
            await pictures.draw(post.picture) if caption and post.picture and picture != old.picture else None
        )
        new = None
        if caption and (photo or picture == old.picture):
            with suppress(AttachmentRefused):
                new = _Handle(await put(Content(caption, rows, photo), True), picture)
        if new is None:
            *_, text = self._texts(post, place, LONGEST_TEXT)
            new = _Handle(
                await put(Content(text, rows), False), "", old.too_long or bool(picture and not caption)
            )
            # Only now is it known that the chat takes text: a muted bot's photo is refused in the same words.
            if photo:
                self._no_photos.put(place.chat, True)
        self.showing.put((place.chat, new.message), post)
        return str(new)

    def _caption(self, post: Post, place: Place) -> Text | None:
        """None if the words fit only a message with no picture."""
        for version in (pictures.with_legend, lambda whole: whole, _without_flavour):
            texts = self._texts(version(post), place, LONGEST_CAPTION)
            if len(texts) == 1:
                return texts[0]
        return None

    def _texts(self, post: Post, place: Place, limit: int) -> list[Text]:
        return texts_of(post, self._account.suffix(place), limit, self._account.shows_times) or [NO_WORDS]


def message_of(handle: str) -> int:
    return _Handle.read(handle).message


def _picture_of(post: Post, old: _Handle) -> str:
    """The digest of the picture to show. A record that brings none keeps the one that is there."""
    if post.picture:
        return hashlib.sha256(repr(post.picture).encode()).hexdigest()[:12]
    return old.picture if post.live and post.live.action == "close" else ""


def _without_flavour(post: Post) -> Post:
    return replace(post, lines=tuple(line for line in post.lines if line.kind != "flavour"))
