"""All that an adapter may do to Redis. Every method may raise `Unavailable`, and may be called again."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from cardtable.chat import LONGEST_MESSAGE, Mention, Message
from cardtable.chat.parsing import find_command
from cardtable.store.access import AccessPolicy
from cardtable.store.database import Argument, Database, Unavailable
from cardtable.store.formats import write_input
from cardtable.store.outbox import Delivery, Outbox, written_at
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.parsing.vocabulary import TableCommand, table_commands_meant

__all__ = ["Delivery", "Gateway", "Unavailable", "table_commands_in", "written_at"]

_LONGEST_NAME = 256
_MOST_MENTIONS = 10


class Gateway:
    def __init__(
        self,
        database: Database,
        platform: str,
        door: AccessPolicy | None = None,
        menu: Callable[[], list[tuple[str, str]]] = list,
        games: Callable[[str], list[dict[str, str]]] = lambda language: [],
        menus: Callable[[], dict[str, list[tuple[str, str]]]] = dict,
    ) -> None:
        self.platform = platform
        #: Each command, with a sentence about it.
        self.menu = menu
        #: The same in every language, by its code.
        self.menus = menus
        #: The installed games, as described in a language.
        self.games = games
        #: Whether the platform's adapter can edit its messages, and has pop-ups. Every input says so.
        self.edits = self.popups = False
        self.database = database
        self.access = door or AccessPolicy()
        self._holder = secrets.token_hex(8)
        self.outbox = Outbox(database, platform, self._holder)

    @property
    def prefix(self) -> str:
        return self.access.prefix

    # Messages and events

    def is_command(self, message: Message) -> bool:
        return find_command(message, self.prefix) is not None and not self.access.blocks(
            self.platform, message.user
        )

    def submit(self, message: Message) -> bool:
        return self.submit_all([message])[0]

    def submit_all(self, messages: Sequence[Message]) -> list[bool]:
        """In order, and in one trip to Redis. Says of each whether it was stored."""
        calls = [self._call_for(message) for message in messages]
        stored = iter(self._store([call for call in calls if call]))
        return [bool(call) and next(stored) for call in calls]

    def _call_for(self, message: Message) -> list[Argument] | None:
        said = find_command(message, self.prefix)
        if said is None or self.access.blocks(self.platform, message.user):
            return None
        too_long = len(message.text) > LONGEST_MESSAGE
        text = self.prefix * said.prefixed + said.line[:40] if too_long else message.text
        mentions = tuple(
            Mention(_storable(each.text), each.user) for each in message.mentions[:_MOST_MENTIONS]
        )
        name = _storable(message.name[:_LONGEST_NAME])
        person = Chat.of_user(self.platform, message.user)
        given = Input(
            "message",
            person if message.chat is None else Chat.of_group(self.platform, message.chat),
            replace(message, text=_storable(text), name=name, mentions=mentions),
            self.prefix,
            over="length" if too_long else None,
            guest=message.chat is None and not self.access.allows_private_games(self.platform),
        )
        return self._call(given, message.id, person.id, self.access.command_limit)

    def added_to(self, chat: str, event_id: str) -> None:
        self._submit(Input("added", Chat.of_group(self.platform, chat)), event_id)

    def removed_from(self, chat: str) -> None:
        self._submit(Input("removed", Chat.of_group(self.platform, chat)))

    def chat_moved(self, old: str, new: str) -> None:
        was, now = (Chat.of_group(self.platform, chat) for chat in (old, new))
        allowed, notice = int(self.access.allows(self.platform, old)), self._written(Input("moved", now))
        self.database.wake_worker(
            self.database.run("move_chat", was.id, allowed, now.id, new, self.platform, notice)
        )

    def reachable(self, user: str) -> None:
        if self.is_seated(user):
            self._submit(Input("reachable", Chat.of_user(self.platform, user)))

    def unreachable(self, user: str, advice: str, tables: Iterable[str]) -> None:
        self._notify(Input("unreachable", Chat.of_user(self.platform, user), note=advice), tables)

    def repeat_prompts(self) -> None:
        with self.database.reaching() as redis:
            tables = [
                name for name, at in redis.hscan_iter("ct:open", count=1000) if self.platform in at.split()
            ]
        for start in range(0, len(tables), 500):
            self._notify(Input("repeat", note=self.platform), tables[start : start + 500])

    def is_seated(self, user: str) -> bool:
        """Whether they sit at or host an open table."""
        with self.database.reaching() as redis:
            record = redis.hget(f"ct:player:{Chat.of_user(self.platform, user).id}", "tables")
        return "at" in json.loads(record or "{}").get("tables", {}).values()

    # The platform's lease and presence

    def hold_lease(self, *, online: bool) -> bool:
        """Takes or renews the lease. False means that another process has it."""
        return self._attend("up" if online else "down") >= 0

    def share_lease(self) -> None:
        """Makes every process that calls this one holder, so that none of them stands by."""
        self._holder = "shared"
        self.outbox = Outbox(self.database, self.platform, self._holder)

    def leave(self) -> None:
        self._attend("leaving")

    def connected(self) -> float:
        return max(0, self._attend("connected")) / 1000

    def disconnected(self) -> None:
        self._attend("down")

    def is_served(self) -> bool:
        """Whether any worker is running."""
        with self.database.reaching() as redis:
            return bool(redis.exists("ct:serving"))

    def settled(self) -> bool:
        return bool(self.database.run("settled", self.platform, *self.outbox.unreadable))

    # An adapter's own notes

    def recall(self, key: str, user: str | None = None) -> str | None:
        with self.database.reaching() as redis:
            note: str | None = redis.hget(self._notes(key, user), key)
        return note

    def remember(self, key: str, value: str | None, user: str | None = None, days: float = 400) -> None:
        life = max(1, round(days * 86400))
        kept = () if value is None else (value,)
        self.database.run("remember", self._notes(key, user), life, int(user is not None), key, *kept)

    def remember_about(self, user: str, key: str, value: str, days: float = 400) -> None:
        self.remember(key, value, None, days)
        self.remember(f"@{self._notes(key, None)}", "", user, days)

    def _notes(self, key: str, user: str | None) -> str:
        if user is None:
            return f"ct:note:{self.platform}:{key}"
        return f"ct:notes:{Chat.of_user(self.platform, user).id}"

    def _attend(self, state: Literal["connected", "up", "down", "leaving"]) -> int:
        return int(self.database.run("attend", self.platform, self._holder, state))

    def _submit(self, given: Input, once_by: str | None = None) -> None:
        self._store([self._call(given, once_by)])

    def _call(self, given: Input, once_by: str | None, person: str = "", limit: int = 0) -> list[Argument]:
        """The arguments of the script that stores an input."""
        chat = given.chat
        assert chat is not None
        allowed = chat.group is None or self.access.allows(self.platform, chat.group)
        mark = b"" if once_by is None else hashlib.sha256(once_by.encode("utf-8", "replace")).digest()[:6]
        listed = () if allowed else self.access.listed(self.platform)
        others = (Chat.of_group(self.platform, group).id for group in listed)
        return [self.platform, chat.id, int(allowed), mark, person, limit, self._written(given), *others]

    def _store(self, calls: Sequence[Sequence[Argument]]) -> list[bool]:
        results = self.database.run_many("submit", calls)
        with suppress(Unavailable):
            self.database.wake_worker(any(needs_job for _, needs_job in results))
        return [bool(stored) for stored, _ in results]

    def _notify(self, given: Input, tables: Iterable[str]) -> None:
        self.database.wake_worker(
            self.database.run("notify", self.platform, given.origin, self._written(given), *tables)
        )

    def _written(self, given: Input) -> bytes:
        given.edits, given.popups = self.edits, self.popups
        return write_input(given)


def table_commands_in(message: Message, prefix: str) -> list[TableCommand]:
    """Which of the table's own commands a message may mean, in any language."""
    said = find_command(message, prefix)
    return table_commands_meant(said.line) if said else []


def _storable(text: str) -> str:
    """Half of a surrogate pair, which a platform may pass on, is not UTF-8."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
