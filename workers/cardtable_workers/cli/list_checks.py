"""What `cardtable doctor` asks of the allow-list and the block-list: that each entry can match someone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardtable_workers.cli.findings import Finding, fault, warning
from cardtable_workers.settings import Settings


class _Form(NamedTuple):
    pattern: str
    described: str


_CHATS = {
    "telegram": _Form(r"-\d+(/\d+)?", "the group's number with a plain minus, as in telegram:-1001234567890"),
    "matrix": _Form(r"![!-~]+", "the room's id and not an alias, as in matrix:!a1b2c3:example.org"),
    "irc": _Form(r"[#&+!].+", "the channel with its #, as in irc:#cards"),
}
_USERS = {
    "telegram": _Form(r"-?\d+", "the person's number and not their @name, as in telegram:12345678"),
    "matrix": _Form(r"@[!-~]+:[!-~]+", "their whole id, as in matrix:@spam:example.org"),
    "irc": _Form(r"(?i)\w+:.+", "their account, as in irc:account:spam, or the id that `tables show` gives"),
}


def check_lists(settings: Settings, platforms: dict[str, str]) -> Iterator[Finding]:
    """`platforms` gives each platform's adapter. The ids of a plug-in or a pipe may have any form."""
    for name, entries, forms, anywhere in (
        ("CARDTABLE_ALLOWED_CHATS", settings.allowed_chats, _CHATS, ("*", "private")),
        ("CARDTABLE_BLOCKED_USERS", settings.blocked_users, _USERS, ()),
    ):
        for stranger in sorted({entry.partition(":")[0].lower() for entry in entries} - set(platforms)):
            yield warning("settings", f"{name} names {stranger}, which is no platform: correct it")
        for entry in sorted(entries):
            platform, _, address = entry.partition(":")
            form = forms.get(platforms.get(platform.lower(), ""))
            if form and address.lower() not in anywhere and not re.fullmatch(form.pattern, address, re.ASCII):
                yield fault("settings", f"{name} has {entry}, which matches nobody: give {form.described}")
