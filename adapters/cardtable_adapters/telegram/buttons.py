"""Inline buttons: their layout on a phone, and the 64 bytes that a press brings back."""

import hashlib
import ipaddress
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias
from urllib.parse import urlsplit

from telegram import InlineKeyboardMarkup

from cardtable.chat import Button, Post
from cardtable.chat.direction import unmarked
from cardtable_adapters.buttons import DAYS_KEPT
from cardtable_adapters.service import Service

#: Buttons in the Bot API's JSON.
Rows: TypeAlias = list[list[dict[str, str]]]

#: The command that gives a table its own keyboard back. Anyone may press it, and the adapter answers.
BACK = "‹"

_LONGEST_DATA = 64
_MOST_BUTTONS = 100
# Buttons share a row equally, and a phone cuts a label that is wider than its share.
_WIDEST_LABEL = {2: 18, 3: 11}
_DATA = re.compile(
    r"(?P<turn>[0-9]*)(?:@(?P<owner>[0-9]+))?(?:~(?P<game>[A-Za-z0-9]+))?(?P<form>[:#])(?P<command>.+)",
    re.DOTALL,
)


class Data(NamedTuple):
    """A menu's buttons have an `owner`. A command that is too long is `noted` in Redis under a digest."""

    command: str
    turn: int | None = None
    owner: str = ""
    noted: bool = False
    game: str = ""

    @classmethod
    def read(cls, data: object) -> Self | None:
        found = _DATA.fullmatch(data) if isinstance(data, str) else None
        if not found:
            return None
        turn = int(found["turn"]) if found["turn"] else None
        return cls(found["command"], turn, found["owner"] or "", found["form"] == "#", found["game"] or "")

    def __str__(self) -> str:
        turn = "" if self.turn is None else self.turn
        owner, game = self.owner and f"@{self.owner}", self.game and f"~{self.game}"
        return f"{turn}{owner}{game}{'#' if self.noted else ':'}{self.command}"

    async def whole_command(self, service: Service) -> str | None:
        return await service.recall(f"button:{self.command}") if self.noted else self.command


def menu_owner(post: Post) -> str:
    """Nobody owns the menu of an anonymous admin, whose press will come under their own name."""
    users = post.prompt.users if post.aside and post.prompt else ()
    return users[0] if len(users) == 1 and users[0].isdecimal() else ""


def asked_by(markup: InlineKeyboardMarkup | None) -> Data | None:
    """A button of the prompt that was replied to. Telegram sends its buttons along with the reply."""
    found = (Data.read(key.callback_data) for row in markup.inline_keyboard for key in row) if markup else ()
    return next((data for data in found if data and data.turn is not None), None)


def turn_asked(markup: InlineKeyboardMarkup | None) -> int | None:
    return data.turn if (data := asked_by(markup)) else None


async def rows_of(post: Post, service: Service, mini_app: str = "") -> Rows:
    """`mini_app` is the bot's username, if it has a Mini App."""
    answers = post.buttons[: _MOST_BUTTONS - len(post.extras)]
    extras = [button for button in post.extras if button not in answers]
    return [
        [await _key(button, owner, service, mini_app) for button in row]
        for buttons, owner in ((answers, menu_owner(post)), (extras, ""))
        for row in _rows([button for button in buttons if not button.url or _is_public(button.url)])
    ]


async def keyboard(post: Post, service: Service) -> InlineKeyboardMarkup | None:
    """The same, in the library's classes."""
    rows = await rows_of(post, service)
    return InlineKeyboardMarkup.de_json({"inline_keyboard": rows}) if rows else None


def without_links(rows: Rows) -> Rows:
    return [kept for row in rows if (kept := [key for key in row if "url" not in key])]


def _rows(buttons: Sequence[Button]) -> Iterator[Sequence[Button]]:
    while buttons:
        fitting = [
            count
            for count, widest in _WIDEST_LABEL.items()
            if all(len(unmarked(button.label)) <= widest for button in buttons[:count])
        ]
        count = max(fitting, default=1)
        if count == 3 and len(buttons) == 4:
            count = 2
        yield buttons[:count]
        buttons = buttons[count:]


async def _key(button: Button, owner: str, service: Service, mini_app: str) -> dict[str, str]:
    key = {"text": button.label} | ({} if button.tone == "plain" else {"style": button.tone})
    # A group may not have a `web_app` button, but a link opens the Mini App anywhere.
    if url := f"https://t.me/{mini_app}?startapp={button.app}" if button.app and mini_app else button.url:
        return key | {"url": url}
    data = Data(button.command, button.turn, owner, game=button.game)
    if len(str(data).encode()) > _LONGEST_DATA:
        digest = hashlib.sha256(button.command.encode()).hexdigest()[:24]
        await service.remember(f"button:{digest}", button.command, days=DAYS_KEPT)
        data = data._replace(command=digest, noted=True)
    return key | {"callback_data": str(data)}


def _is_public(url: str) -> bool:
    """Telegram refuses a whole message for one link to a local address."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".localhost"))
