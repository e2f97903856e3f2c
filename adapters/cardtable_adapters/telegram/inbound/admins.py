"""Who a group's admins are."""

import structlog
from telegram.error import TelegramError

from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.telegram.account import Account
from cardtable_adapters.telegram.recent import Recent

log = structlog.get_logger()

_FRESH_FOR = 60


class Admins:
    """Asks for the whole list, since only a bot that is an admin itself may rely on `getChatMember`.

    A failure is remembered as long as a list is, since the chat's later commands wait behind each look-up.
    """

    def __init__(self, account: Account, clock: Clock) -> None:
        self._account = account
        self._lists: Recent[int, frozenset[int]] = Recent(clock, _FRESH_FOR)

    async def include(self, user: int, chat: int) -> bool:
        if (admins := self._lists.get(chat)) is None:
            admins = await self._look_up(chat)
            self._lists.put(chat, admins)
        return user in admins

    async def _look_up(self, chat: int) -> frozenset[int]:
        try:
            admins = await self._account.call("getChatAdministrators", chat_id=chat)
        except TelegramError as error:
            log.warning("could not list a chat's admins", chat=chat, reason=self._account.reason(error))
            return frozenset()
        return frozenset(admin["user"]["id"] for admin in admins)
