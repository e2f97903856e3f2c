"""Who a group's admins are."""

import structlog
from telegram.error import TelegramError

from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.pace import Clock

log = structlog.get_logger()

_FRESH_FOR = 60
# Moves wait behind this look-up.
_PATIENCE = 2


class Admins:
    """Asks for the whole list, since only a bot that is an admin itself may rely on `getChatMember`."""

    def __init__(self, account: Account, clock: Clock) -> None:
        self._account = account
        self._clock = clock
        self._lists: dict[int, frozenset[int]] = {}
        self._cleared_at = clock.now()

    async def include(self, user: int, chat: int) -> bool:
        if self._clock.now() - self._cleared_at > _FRESH_FOR:
            self._lists.clear()
            self._cleared_at = self._clock.now()
        if chat not in self._lists:
            try:
                admins = await self._account.bot.get_chat_administrators(
                    chat, read_timeout=_PATIENCE, connect_timeout=_PATIENCE
                )
            except TelegramError as error:
                log.warning("could not list a chat's admins", chat=chat, reason=self._account.reason(error))
                return False
            self._lists[chat] = frozenset(admin.user.id for admin in admins)
        return user in self._lists[chat]
