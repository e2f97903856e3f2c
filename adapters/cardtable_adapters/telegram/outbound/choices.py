"""A menu or confirmation for one player, shown without a new public message and removed when it is done."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from telegram.error import BadRequest, TelegramError

from cardtable.chat import Post, plain_text
from cardtable_adapters.priority import Priority
from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.service import Service
from cardtable_adapters.telegram import errors
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.buttons import BACK, Data, Rows, menu_owner, rows_of
from cardtable_adapters.telegram.outbound.calls import Calls, Content
from cardtable_adapters.telegram.outbound.editor import TelegramEditor
from cardtable_adapters.telegram.places import Origin, Place
from cardtable_adapters.telegram.recent import Recent
from cardtable_adapters.telegram.wording import WORDING

_LONGEST_QUESTION = 60


class _Open(NamedTuple):
    """A message that is one player's menu, for the turn of that number in that game if it has one."""

    message: int
    ephemeral: bool
    turn: int | None
    game: str


class Choices:
    def __init__(
        self, account: Account, calls: Calls, editor: TelegramEditor, service: Service, clock: Clock
    ) -> None:
        self._account = account
        self._calls = calls
        self._tables = editor.showing
        self._service = service
        self._open: Recent[Place, dict[str, _Open]] = Recent(clock, 3600)
        self._chores: set[asyncio.Task[None]] = set()

    async def show(self, place: Place, menu: Post, content: Content, origin: Origin) -> bool:
        """Answers a press in a group. False means that only an ordinary message will do."""
        if origin.ephemeral and await self._edit_ephemeral(place, menu, content, origin):
            return True
        if self._account.sends_ephemerally and await self._send_ephemeral(place, menu, content, origin):
            return True
        return not origin.ephemeral and await self._swap_keyboard(place, menu, content, origin.message)

    def opened(self, place: Place, menu: Post, message: int, *, ephemeral: bool = False) -> None:
        """Notes a menu, which takes the place of that player's earlier one."""
        menus, owner = self._open.get(place) or {}, menu_owner(menu)
        if (earlier := menus.get(owner)) and earlier[:2] != (message, ephemeral):
            self._remove(place, owner, earlier)
        turn = next((button.turn for button in menu.buttons if button.turn is not None), None)
        self._open.put(place, menus | {owner: _Open(message, ephemeral, turn, menu.game)})

    def tidy(self, place: Place, posts: Sequence[Post]) -> None:
        """Removes the menus that these posts have answered or outdated."""
        menus = self._open.get(place) or {}
        for owner, menu in list(menus.items()):
            shown_at = max(
                (n for n, post in enumerate(posts) if post.buttons and menu_owner(post) == owner), default=-1
            )
            if any(_ends(post, menu) for post in posts[shown_at + 1 :]):
                self._remove(place, owner, menus.pop(owner))

    def go_back(self, chat: int, message: int) -> bool:
        """Gives a table its own keyboard back. False if that is no longer known."""

        async def restore() -> None:
            if table := self._tables.get((chat, message)):
                await self._calls.set_keyboard(chat, message, await self._rows(table))

        if known := self._tables.get((chat, message)) is not None:
            self._in_background(restore())
        return known

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()

    async def _edit_ephemeral(self, place: Place, menu: Post, content: Content, origin: Origin) -> bool:
        with suppress(BadRequest):
            await self._calls.edit_ephemeral(place.chat, int(menu_owner(menu)), origin.message, content)
            self.opened(place, menu, origin.message, ephemeral=True)
            return True
        return False

    async def _send_ephemeral(self, place: Place, menu: Post, content: Content, origin: Origin) -> bool:
        only_for = {"receiver_user_id": int(menu_owner(menu)), "callback_query_id": origin.press}
        try:
            sent = await self._calls.send(place, content, silent=True, ephemeral_message_parameters=only_for)
        except BadRequest as error:
            if errors.chat_is_gone(error) or errors.bot_is_muted(error):
                raise
            # The press is more than 15 seconds old, or this kind of group has no ephemeral messages.
            return False
        # An older server ignores the field, and has shown the menu to everyone.
        self._account.sends_ephemerally = "ephemeral_message_id" in sent
        message = sent.get("ephemeral_message_id", sent["message_id"])
        self.opened(place, menu, message, ephemeral=self._account.sends_ephemerally)
        return True

    async def _swap_keyboard(self, place: Place, menu: Post, content: Content, message: int) -> bool:
        """The table keeps the buttons that other people need."""
        if not (table := self._tables.get((place.chat, message))):
            return False
        question = plain_text(menu.lines[:1], "/")
        if len(question) > _LONGEST_QUESTION:
            question = question[: _LONGEST_QUESTION - 1] + "…"
        back = str(Data(BACK))
        if table.prompt and table.prompt.users == (menu_owner(menu),):
            table = replace(table, buttons=())
        rows = [
            [{"text": question.strip() or "…", "callback_data": back}],
            *content.keyboard,
            [{"text": WORDING.text("back", menu.language), "callback_data": back}],
            *await self._rows(table),
        ]
        with suppress(BadRequest):
            await self._calls.set_keyboard(place.chat, message, rows)
            if earlier := (self._open.get(place) or {}).pop(menu_owner(menu), None):
                self._remove(place, menu_owner(menu), earlier)
            return True
        return False

    async def _rows(self, post: Post) -> Rows:
        return await rows_of(post, self._service, self._account.mini_app)

    def _remove(self, place: Place, owner: str, menu: _Open) -> None:
        if menu.ephemeral:
            self._in_background(self._calls.delete_ephemeral(place.chat, int(owner), menu.message))
        else:
            self._in_background(self._calls.delete(place.chat, menu.message, Priority.REST))

    def _in_background(self, call: Coroutine[Any, Any, None]) -> None:
        """A button that is left behind only gets a refusal, so this is tried once, and awaited by nobody."""

        async def attempt() -> None:
            with suppress(TelegramError):
                await call

        chore = asyncio.create_task(attempt())
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)


def _ends(post: Post, menu: _Open) -> bool:
    origin = Origin.read(post.reply_to)
    if origin and origin.menu and (origin.message, origin.ephemeral) == menu[:2]:
        return True
    if menu.turn is None or (post.game and menu.game and post.game != menu.game):
        return False
    if post.aside or not post.status:
        # A private chat hears that the turn has passed only by the end of its nudge.
        return post.live is not None and post.live.action in ("close", "delete")
    return post.prompt.number != menu.turn if post.prompt else post.status == "over"
