"""The player's private chat with the service."""

import asyncio
import getpass
import re
from uuid import uuid4

from cardtable.chat import Message, Post
from cardtable_adapters.service import Service
from cardtable_adapters.terminal.choices import Choices

USER = "player"

_BARE_AMOUNT = re.compile(r"\$?\s?\d")


def is_leaving(line: str) -> bool:
    return line.strip(" !/.").lower() in ("quit", "exit")


class Conversation:
    def __init__(self, service: Service, choices: Choices, opening: str | None) -> None:
        self._service = service
        self._choices = choices
        self._name = _login_name()
        self._opening = self._message(opening) if opening else None
        self._caught_up = opening is None

    async def open(self) -> None:
        await self._service.connected()
        if self._opening and not await self._service.submit(self._opening):
            self._caught_up = True

    async def say(self, line: str) -> None:
        await self._service.submit(self._message(line.strip()))

    async def settle(self) -> None:
        while not await self._service.settled():
            await asyncio.sleep(0.01)

    def hear(self, post: Post) -> bool:
        """Whether to show a post. What came before the opening's answer was left over from last time."""
        if self._opening and post.reply_to == self._opening.id:
            self._caught_up = True
        if self._caught_up:
            self._choices.follow(post)
        return self._caught_up

    def _message(self, text: str) -> Message:
        # A bare number is a raise only in reply to a prompt.
        turn = self._choices.turn if _BARE_AMOUNT.match(text) else None
        text = text.encode("utf-8", "replace").decode()
        return Message(uuid4().hex, None, USER, text, name=self._name, turn=turn, addressed=True)


def _login_name() -> str:
    try:
        name = getpass.getuser()
    except (KeyError, OSError):
        return "Player"
    return "Player" if name == "root" else name[:1].upper() + name[1:]
