"""How tables, inputs, posts and recaps are written in Redis. Each carries the format's number."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from cardtable.chat import Line, Post, Recipient
from cardtable.plugin import NewerFormat
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Table
from cardtable.table.model.stored_text import StoredText
from cardtable.table.model.transaction import Outgoing, Recap

#: The scripts write it too, at the head of each input and post.
FORMAT = "2"
#: Format 2 adds fields, which the release of format 1 would drop, and keeps history as phrases.
_READABLE = ("1", FORMAT)


class Damaged(NewerFormat):
    """A stored value that no release wrote. It is left as it is, for the operator."""


@dataclass(frozen=True, slots=True)
class StoredPost:
    to: Recipient
    post: Post


@dataclass(frozen=True, slots=True)
class SetAside:
    """An input that failed, as it stood in the inbox. `person` is who sent it, so that it can be erased."""

    id: str
    table: str
    at: int
    reason: str
    stored: str
    person: str = ""


_TABLE = TypeAdapter(Table)
_INPUT = TypeAdapter(Input)
_STORED_POST = TypeAdapter(StoredPost)
_LINES = TypeAdapter(tuple[Line, ...])
_TEXT = TypeAdapter(StoredText)
_SET_ASIDE = TypeAdapter(SetAside)


def write_table(table: Table) -> bytes:
    return _TABLE.dump_json(table, exclude_defaults=True, warnings="error")


def read_table(name: str, number: str, stored: str) -> Table:
    if not stored:
        return Table(name)
    require_known(number, "table")
    try:
        return _TABLE.validate_json(stored, extra="forbid")
    except ValidationError as invalid:
        raise _unreadable("table", invalid) from None


def write_input(given: Input) -> bytes:
    """Without its head, which the script adds."""
    return _INPUT.dump_json(given, exclude_defaults=True)


def read_input(stored: str) -> Input:
    """The head is the format, the time, the lasting id of the chat, and a limit that was broken."""
    require_known(stored.partition(" ")[0], "input")
    try:
        _, at, origin, flag, body = stored.split(" ", 4)
        given = _INPUT.validate_json(body, extra="forbid")
        given.at = int(at)
    except ValueError as invalid:
        raise _unreadable("input", invalid) from None
    if flag == "rate":
        given.over = "rate"
    if given.chat and given.chat.id != origin:
        given.chat = replace(given.chat, id=origin)
    return given


def arrival_time(stored: str) -> int:
    """When an input was queued, whatever its format, or 0 if it is damaged."""
    at = [*stored.split(" ", 2), ""][1]
    return int(at) if at.isascii() and at.isdecimal() else 0


def write_post(outgoing: Outgoing) -> bytes:
    to = Recipient(outgoing.to.group, outgoing.to.user, outgoing.popup)
    return _STORED_POST.dump_json(StoredPost(to, outgoing.post), exclude_defaults=True, warnings="error")


def read_post(stored: str) -> tuple[str, StoredPost]:
    """The table that it is from, and the post. The head is the format, its id, that table and a clock."""
    require_known(stored.partition(" ")[0], "post")
    _, name, table, _, body = stored.split(" ", 4)
    kept = _STORED_POST.validate_json(body)
    # It is ours alone until it is returned, and a copy would cost a tenth of a delivery.
    object.__setattr__(kept.post, "id", name)
    return table, kept


def write_recap(recap: Recap) -> bytes:
    """Packed, since history would be most of a table's memory. Its people stay legible, to be erased."""
    number, body = (
        (FORMAT, _TEXT.dump_json(recap.text)) if recap.text else ("1", _LINES.dump_json(recap.lines))
    )
    return f"{number} {','.join(recap.people)} ".encode() + b64encode(zlib.compress(body))


def read_recap(stored: str) -> Recap:
    named, _, packed = _body(stored, "history").partition(" ")
    people, body = tuple(filter(None, named.split(","))), zlib.decompress(b64decode(packed))
    if stored.startswith("1 "):
        return Recap(_LINES.validate_json(body), people)
    return Recap((), people, _TEXT.validate_json(body))


def write_set_aside(item: SetAside) -> bytes:
    return FORMAT.encode() + b" " + _SET_ASIDE.dump_json(item)


def read_set_aside(stored: str) -> SetAside:
    return _SET_ASIDE.validate_json(_body(stored, "set-aside input"))


def require_known(number: str, what: str) -> None:
    if number not in _READABLE:
        raise (
            NewerFormat(f"{what} format {number[:10]}")
            if number.isdecimal()
            else Damaged(f"a damaged {what}")
        )


def _unreadable(what: str, invalid: ValueError) -> NewerFormat:
    """A newer release adds fields and choices, which this one would drop if it wrote the value back."""
    kinds = {error["type"] for error in invalid.errors()} if isinstance(invalid, ValidationError) else set()
    if kinds & {"unexpected_keyword_argument", "extra_forbidden", "literal_error"}:
        return NewerFormat(f"a newer release's {what}")
    return Damaged(f"a damaged {what}")


def _body(stored: str, what: str) -> str:
    number, _, body = stored.partition(" ")
    require_known(number, what)
    return body
