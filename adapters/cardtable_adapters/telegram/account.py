"""The bot's account: its connection, its name, and the token that must stay out of logs."""

import logging
import warnings

from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.settings import TelegramSettings

_PATIENCE = 15


class Account:
    """Open it with `async with`. `username` is known after `log_in`."""

    def __init__(self, settings: TelegramSettings) -> None:
        # These libraries log each URL, which holds the token, and each message, which may hold cards.
        for library in ("telegram", "httpx", "httpcore"):
            logging.getLogger(library).setLevel(logging.CRITICAL + 1)
        # The raw `getUpdates` is meant, and `retry_after` is taken both as a number and as a timedelta.
        warnings.filterwarnings("ignore", ".*(Bot.getUpdates|retry_after)", PTBUserWarning)
        self._token = settings.telegram_token.get_secret_value()
        self._requests = HTTPXRequest(read_timeout=_PATIENCE, write_timeout=_PATIENCE, pool_timeout=_PATIENCE)
        self.bot = Bot(
            self._token,
            base_url=f"{settings.telegram_api_url}/bot",
            request=self._requests,
            get_updates_request=self._requests,
        )
        self.id = int(self._token.partition(":")[0])
        self.username = ""
        self._hears_everything = False

    async def __aenter__(self) -> None:
        await self._requests.initialize()

    async def __aexit__(self, *error: object) -> None:
        await self._requests.shutdown()

    async def log_in(self) -> None:
        me = await self.bot.get_me()
        self.username = me.username or ""
        self._hears_everything = bool(me.can_read_all_group_messages)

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
