"""The command menu, which Telegram shows when someone types a slash."""

import asyncio
import re
from collections.abc import Awaitable, Iterable

import structlog
from telegram.error import BadRequest, RetryAfter, TelegramError

from cardtable.chat.languages import nearest
from cardtable_adapters.reconnect import BackOff
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.account import Account

log = structlog.get_logger()

_MOST_COMMANDS = 100
_LONGEST_DESCRIPTION = 256


async def publish_menu(account: Account, commands: Iterable[tuple[str, str]], language: str = "") -> None:
    """For people whose app is in `language`, or with none for everyone else."""
    # One name that Telegram does not allow, such as a plug-in's, would have the whole menu refused.
    allowed = [
        (name, description[:_LONGEST_DESCRIPTION] or name)
        for name, description in commands
        if re.fullmatch(r"[a-z0-9_]{1,32}", name)
    ]
    try:
        # Telegram knows a language by two letters, with no region.
        await account.bot.set_my_commands(
            allowed[:_MOST_COMMANDS], language_code=language.partition("-")[0] or None
        )
    except (BadRequest, RetryAfter) as error:
        log.warning("could not set the command menu", language=language, reason=account.reason(error))


async def publish_translated_menus(account: Account, service: Service) -> None:
    """Reading every translation takes seconds on a busy machine, so no move should wait for this."""
    await service.online.wait()
    menus = await service.menus()
    # Telegram has one menu for `pt` and `pt-BR`, and none for a language whose code has three letters.
    codes = {language.partition("-")[0] for language in menus} if len(menus) > 1 else set()
    for code in sorted(codes):
        if len(code) == 2 and (language := nearest(code, menus)):
            pauses = BackOff(1, 60)
            while not await _is_answered(publish_menu(account, menus[language], language)):
                await asyncio.sleep(pauses.next_pause())


async def _is_answered(call: Awaitable[None]) -> bool:
    try:
        await call
    except TelegramError:
        return False
    return True
