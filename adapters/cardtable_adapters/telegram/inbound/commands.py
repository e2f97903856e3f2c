"""Turns Telegram's ways of giving a command into the service's."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# A slash counts where a prefix would: at the start of a line, or after an *action* there.
_COMMAND = re.compile(r"^([^\S\n]*(?:\*[^*\n]*\*[^\S\n]*)?)/(?:(\w+)@(\w+))?", re.MULTILINE)


class Typed(NamedTuple):
    text: str
    names_us: bool


def translate(text: str, username: str, prefix: str, other_names: Iterable[str] = ()) -> Typed | None:
    """None if the command is another bot's. `other_names` are the bot's further usernames."""
    named = {command[3].lower() for command in _COMMAND.finditer(text) if command[3]}
    if named - {name.lower() for name in (username, *other_names)}:
        return None
    text, greetings = re.subn(rf"\A\s*@{username}\b[,:]?\s*", "", text, flags=re.IGNORECASE)
    text = _COMMAND.sub(lambda command: f"{command[1]}{prefix}{command[2] or ''}", text)
    return Typed(text, bool(named or greetings))


def is_one_tap(text: str) -> bool:
    """A tap on a command, in a message or in the menu, sends its word at once and with nothing after it."""
    return re.fullmatch(r"/\w+(@\w+)?", text.strip()) is not None


def is_deep_link(text: str, *, private: bool) -> bool:
    """A deep link arrives as `/start PAYLOAD`, which in a group must not be taken for the start of a game.

    There it always names the bot, so a bare `/start now` is a player's own.
    """
    found = re.fullmatch(r"/start(@\w+)? [A-Za-z0-9_-]{1,64}", text)
    return found is not None and (private or found[1] is not None)
