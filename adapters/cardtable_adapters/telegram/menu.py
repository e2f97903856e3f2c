"""The command menu, which Telegram shows when someone types a slash."""

import re
from collections.abc import Iterable

import structlog
from telegram.error import BadRequest, RetryAfter

from cardtable_adapters.telegram.account import Account

log = structlog.get_logger()

_MOST_COMMANDS = 100
_LONGEST_DESCRIPTION = 256


async def publish_menu(account: Account, commands: Iterable[tuple[str, str]]) -> None:
    """One name that Telegram does not allow, such as a plug-in's, would have the whole menu refused."""
    allowed = [
        (name, description[:_LONGEST_DESCRIPTION] or name)
        for name, description in commands
        if re.fullmatch(r"[a-z0-9_]{1,32}", name)
    ]
    try:
        await account.bot.set_my_commands(allowed[:_MOST_COMMANDS])
    except (BadRequest, RetryAfter) as error:
        log.warning("could not set the command menu", reason=account.reason(error))
