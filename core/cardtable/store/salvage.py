"""Reads what can still be read of a table that no worker can load."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from cardtable.plugin import NewerFormat
from cardtable.store.formats import read_input
from cardtable.table.model.chat import Chat

_CHAT = TypeAdapter(Chat)


def readable_fields(stored: str) -> dict[str, Any]:
    """Those before the point where the value was cut off, if it was."""
    try:
        fields = from_json(stored, allow_partial=True)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


def chats_of(table: str, stored: str, inputs: Iterable[str]) -> list[Chat]:
    """The chats that share the table, its own first. Its waiting inputs may name its own, if it does not."""
    chats = {}
    for each in inputs:
        with suppress(NewerFormat):
            if (chat := read_input(each).chat) and chat.id == table:
                chats[chat.id] = chat
    listed = readable_fields(stored).get("chats")
    for each in listed if isinstance(listed, list) else ():
        with suppress(ValueError):
            chat = _CHAT.validate_python(each)
            chats.setdefault(chat.id, chat)
    return list(chats.values())
