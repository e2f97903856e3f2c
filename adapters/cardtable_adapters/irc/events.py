"""A line from the server, and who sent it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pydle.features.ircv3.tags import TaggedMessage

_SENDER = re.compile(r"([^!@]+)!([^@]+@.+)")
_ESCAPES = {":": ";", "s": " ", "r": "\r", "n": "\n"}


@dataclass(frozen=True, slots=True)
class Person:
    """`mask` is user@host. `account` is empty for a guest, who is not logged in."""

    nick: str
    mask: str
    account: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    """`sender` is None when the server itself speaks."""

    command: str
    params: tuple[str, ...]
    sender: Person | None
    tags: Mapping[str, str]

    @classmethod
    def of(cls, message: TaggedMessage) -> "Event":
        tags = _tags(message._raw)
        source = _SENDER.fullmatch(message.source or "")
        sender = Person(source[1], source[2], tags.get("account", "")) if source else None
        command = f"{message.command:03}" if isinstance(message.command, int) else message.command
        return cls(command, tuple(message.params), sender, tags)

    @property
    def is_error(self) -> bool:
        # 707 and 716 stand outside the range of errors, yet say that a message was not delivered.
        return self.command in ("707", "716") or (self.command.isdigit() and self.command[0] in "45")

    @property
    def reason(self) -> str:
        return self.params[-1] if self.params else ""


def _tags(line: str) -> dict[str, str]:
    # pydle unescapes twice, which would make the accounts a\b and ab one player.
    if not line.startswith("@"):
        return {}
    pairs = (tag.partition("=") for tag in line[1:].partition(" ")[0].split(";"))
    return {
        name: re.sub(r"\\(.?)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value)
        for name, _, value in pairs
    }
