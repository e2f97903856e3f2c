"""Inline buttons: their layout on a phone, and the 64 bytes that a press brings back."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from cardtable.chat import Button, Post
from cardtable_adapters.service import Service

_LONGEST_DATA = 64
_MOST_BUTTONS = 100
# Buttons share a row equally, and a phone cuts a label that is wider than its share.
_WIDEST_LABEL = {2: 18, 3: 11}
# The longest clock and the longest pause, with days to spare.
_NOTE_DAYS = 30
_DATA = re.compile(r"(?P<turn>[0-9]*)(?:@(?P<owner>[0-9]+))?(?P<form>[:#])(?P<command>.+)")


class Data(NamedTuple):
    """A menu's buttons have an `owner`. A command that is too long is `noted` in Redis under a digest."""

    command: str
    turn: int | None = None
    owner: str = ""
    noted: bool = False

    @classmethod
    def read(cls, data: object) -> Self | None:
        found = _DATA.fullmatch(data) if isinstance(data, str) else None
        if not found:
            return None
        turn = int(found["turn"]) if found["turn"] else None
        return cls(found["command"], turn, found["owner"] or "", found["form"] == "#")

    def __str__(self) -> str:
        turn = "" if self.turn is None else self.turn
        return f"{turn}{'@' if self.owner else ''}{self.owner}{'#' if self.noted else ':'}{self.command}"

    async def whole_command(self, service: Service) -> str | None:
        return await service.recall(f"button:{self.command}") if self.noted else self.command


def menu_owner(post: Post) -> str:
    return post.prompt.users[0] if post.aside and post.prompt and len(post.prompt.users) == 1 else ""


def turn_asked(markup: InlineKeyboardMarkup | None) -> int | None:
    """The turn of a prompt that was replied to. Telegram sends its buttons along with the reply."""
    found = (Data.read(key.callback_data) for row in markup.inline_keyboard for key in row) if markup else ()
    return next((data.turn for data in found if data and data.turn is not None), None)


async def keyboard(post: Post, service: Service) -> InlineKeyboardMarkup | None:
    answers = post.buttons[: _MOST_BUTTONS - len(post.extras)]
    extras = [button for button in post.extras if button not in answers]
    rows = [
        [await _key(button, owner, service) for button in row]
        for buttons, owner in ((answers, menu_owner(post)), (extras, ""))
        for row in _rows(buttons)
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _rows(buttons: Sequence[Button]) -> Iterator[Sequence[Button]]:
    while buttons:
        fitting = [
            count
            for count, widest in _WIDEST_LABEL.items()
            if all(len(button.label) <= widest for button in buttons[:count])
        ]
        count = max(fitting, default=1)
        if count == 3 and len(buttons) == 4:
            count = 2
        yield buttons[:count]
        buttons = buttons[count:]


async def _key(button: Button, owner: str, service: Service) -> InlineKeyboardButton:
    data = Data(button.command, button.turn, owner)
    if len(str(data).encode()) > _LONGEST_DATA:
        digest = hashlib.sha256(button.command.encode()).hexdigest()[:24]
        await service.remember(f"button:{digest}", button.command, days=_NOTE_DAYS)
        data = data._replace(command=digest, noted=True)
    return InlineKeyboardButton(button.label, callback_data=str(data))
