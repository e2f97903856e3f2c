"""The bot's account: its connection, its names, and the token that must stay out of logs."""

import logging
import warnings
from contextlib import suppress
from typing import Any

from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.warnings import PTBUserWarning

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.settings import TelegramSettings
from cardtable_adapters.telegram.transport import Transport


class Account:
    """Open it with `async with`. `username` is known after `log_in`."""

    def __init__(self, settings: TelegramSettings) -> None:
        # The library logs each message, which may hold cards.
        logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
        # The raw calls are meant, and `retry_after` is taken both as a number and as a timedelta.
        warnings.filterwarnings("ignore", ".*(Bot.do_api_request|retry_after)", PTBUserWarning)
        self._token = settings.telegram_token.get_secret_value()
        self._transport = Transport(settings.telegram_api_url)
        self.bot = Bot(
            self._token,
            base_url=f"{settings.telegram_api_url}/bot",
            request=self._transport,
            get_updates_request=self._transport,
        )
        self.id = int(self._token.partition(":")[0])
        self.username = ""
        #: The bot's username if it has a Mini App.
        self.mini_app = ""
        #: What a server that is older than the present Bot API has turned out to lack.
        self.shows_times = self.sends_ephemerally = True
        self._hears_everything = False
        self._other_names: frozenset[str] | None = None

    async def __aenter__(self) -> None:
        await self._transport.initialize()

    async def __aexit__(self, *error: object) -> None:
        await self._transport.shutdown()

    async def log_in(self) -> None:
        me = await self.bot.get_me()
        self._transport.has_logged_in = True
        self.username = me.username or ""
        self.mini_app = self.username if me.has_main_web_app else ""
        self._hears_everything = bool(me.can_read_all_group_messages)
        self._other_names = None

    async def call(self, method: str, **fields: Any) -> Any:
        """A call in the Bot API's own JSON, which is newer than the library's classes and much cheaper."""
        return await self.bot.do_api_request(method, fields)

    async def other_usernames(self) -> frozenset[str]:
        """A bot may own several. They are asked for once in a connection, when they are first needed."""
        if self._other_names is None:
            self._other_names = frozenset()
            with suppress(TelegramError):
                chat = await self.call("getChat", chat_id=self.id)
                self._other_names = frozenset(chat.get("active_usernames", ()))
        return self._other_names

    def suffix(self, place: Place) -> str:
        """What a command must end in to be sure of arriving, which in privacy mode is "@bot"."""
        return "" if place.private or self._hears_everything else f"@{self.username}"

    def reason(self, error: Exception) -> str:
        """One line that is safe to log. A proxy's error page may quote the URL."""
        text = str(error).replace(self._token.partition(":")[2], "…")
        return " ".join(text.split())[:200]


def rejection(error: InvalidToken) -> Fatal:
    """The library reports a 404 as a bad token too, but ours is well formed, so the address is wrong."""
    if "not found" in error.message.lower():
        return Fatal("No Bot API answers at CARDTABLE_TELEGRAM_API_URL: give the server's root, or unset it")
    return Fatal("Telegram rejected CARDTABLE_TELEGRAM_TOKEN: copy the current token from @BotFather")
