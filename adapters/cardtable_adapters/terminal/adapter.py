"""Joins the terminal to the service."""

import os
import sys
from typing import Self

from cardtable.chat import Batch
from cardtable_adapters.adapter import Adapter, Surroundings
from cardtable_adapters.service import Service
from cardtable_adapters.settings import EnvSettings
from cardtable_adapters.terminal.choices import Choices
from cardtable_adapters.terminal.conversation import Conversation
from cardtable_adapters.terminal.keyboard import Keyboard
from cardtable_adapters.terminal.script import Script
from cardtable_adapters.terminal.text import words


class _Settings(EnvSettings):
    language: str = "en"


class TerminalAdapter(Adapter):
    """`opening` is said for the player first. Two terminals on one Redis each need their own `platform`."""

    foreground = True
    batch_limit = 20

    _conversation: Conversation
    _screen: Keyboard | Script

    def __init__(self, opening: str | None = None, platform: str = "terminal") -> None:
        self.platform = platform
        self._opening = opening

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls()

    async def listen(self, service: Service) -> None:
        language = _Settings.read().language
        choices = Choices({**dict(service.gateway.menu()), "quit": words("quit", language)})
        self._conversation = Conversation(service, choices, self._opening)
        self._screen = Keyboard(choices, language) if _has_a_screen() else Script(choices)
        await self._screen.run(self._conversation)

    async def send(self, batch: Batch) -> None:
        for post in batch.posts:
            if self._conversation.hear(post):
                self._screen.show(post)


def _has_a_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
