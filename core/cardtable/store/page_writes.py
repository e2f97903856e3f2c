"""The part of a commit that reaches browser pages."""

from collections.abc import Iterator

from cardtable.store.claims import Argument
from cardtable.table.model.pages import PageOutput

LINES_OF_ACCOUNT = 60
#: Seconds for which a table's running account outlasts its last entry.
ACCOUNT_LIFE = 3600
_STAMP_LIFE = 30 * 86400


def page_writes(table: str, output: PageOutput, *, erasing: bool) -> Iterator[tuple[Argument, ...]]:
    account = f"ct:account:{table}"
    if erasing:
        yield ("DEL", account)
    elif output.account:
        yield ("RPUSH", account, *(f"{language} {entry}" for language, entry in output.account))
        yield ("LTRIM", account, -LINES_OF_ACCOUNT, -1)
        yield ("EXPIRE", account, ACCOUNT_LIFE)
    for chat, (clock, at) in output.stamps.items():
        yield ("HSET", f"ct:sent:{table}", chat, f"{clock} {at}")
        yield ("EXPIRE", f"ct:sent:{table}", _STAMP_LIFE)
    for process, lines in output.frames.items():
        yield ("PUBLISH", f"ct:frames:{process}", "\n".join(lines))
