"""All that a web process may do to Redis, beyond its gateway. Every method may raise `Unavailable`."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeAlias, cast

from cardtable.chat import Message
from cardtable.store.database import Database, Unavailable
from cardtable.store.formats import write_input
from cardtable.store.gateway import Gateway
from cardtable.store.sessions import SESSION_LIFE, Session, Sessions
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.page_keys import KEY_LENGTH, Address, Role, digest
from cardtable.table.model.pages import WEB, Page, Visit

__all__ = [
    "SESSION_LIFE", "WEB", "Address", "Command", "Fate", "Page", "PageStore", "Role", "Session", "Visit",
    "web_vitals",
]  # fmt: skip

#: Seconds.
_LONGEST_SILENCE = 10

Fate: TypeAlias = Literal["stored", "repeat", "too_fast", "no_table", "signed_out"]


@dataclass(frozen=True, slots=True)
class Command:
    """What a player sends from a page. It counts only if `number` is above any that `tab` has sent."""

    tab: str
    number: int
    text: str
    turn: int | None = None
    game: str = ""


class PageStore:
    def __init__(self, gateway: Gateway) -> None:
        #: This process's name, with which the ids of its pages start.
        self.process = secrets.token_hex(6)
        self.sessions = Sessions(gateway.database)
        self._gateway = gateway
        self._database = gateway.database
        self._access = gateway.access

    @property
    def allows_guests(self) -> bool:
        return self._access.allows(WEB, "*")

    def games(self, language: str) -> list[dict[str, str]]:
        return self._gateway.games(language)

    def session(self, token: str) -> Session | None:
        """None also for a blocked user."""
        found = self.sessions.find(token)
        return (
            None if found and self._access.blocks(found.person.platform, found.person.user or "") else found
        )

    def open_room(self) -> Address:
        """Makes a chat for guests. Its name is the digest of the key that invites them."""
        key = Role.GUEST + secrets.token_hex(KEY_LENGTH // 2)
        self._gateway.added_to(digest(key), "opened")
        return Address(key, Chat.of_group(WEB, digest(key)).id)

    def visit(
        self, table: str, visit: Visit, session: Session | None, command: Command | None = None
    ) -> Fate:
        """Tells a table of a page, or hands it a command from one."""
        given = Input("page", visit=visit)
        tab = ""
        if session and visit.action != "close":
            person = given.chat = session.person
            given.prefix = self._access.prefix
            given.guest = not self._access.allows_private_games(person.platform)
            if command:
                tab = digest(f"{person.id} {command.tab}")
                given.message = Message(
                    str(command.number),
                    None,
                    person.user or "",
                    command.text if visit.action == "talk" else given.prefix + command.text,
                    session.name,
                    turn=command.turn,
                    addressed=True,
                    game=command.game,
                    language=visit.page.language,
                )
        field = session.field if session and given.chat else ""
        number, limit = (command.number, self._access.command_limit) if command else (0, 0)
        fate, needs_job = self._database.run(
            "visit", table, given.origin, write_input(given), field, tab, number, limit
        )
        with suppress(Unavailable):
            self._database.wake_worker(needs_job)
        return cast(Fate, fate)

    def forget(self, session: Session) -> None:
        person = session.person
        notice = write_input(Input("forget", person))
        self._database.wake_worker(self._database.run("notify", WEB, person.id, notice, person.id))

    def account(self, table: str, language: str) -> list[str]:
        """The play so far, as entries of JSON. It has only what was sent to pages in that language."""
        with self._database.reaching() as redis:
            entries = [entry.split(" ", 1) for entry in redis.lrange(f"ct:account:{table}", 0, -1)]
        return [entry for written_in, entry in entries if written_in == language]

    def count(self, what: str, who: str) -> int:
        """Counts one more of something that is limited by the hour."""
        key = f"ct:weblimit:{digest(f'{what} {who}')}"
        with self._database.reaching() as redis, redis.pipeline() as both:
            return int(both.set(key, 0, ex=3600, nx=True).incr(key).execute()[1])

    def stay_alive(self, sockets: int) -> bool:
        """Call it every second. False means that tables may have taken this process for dead."""
        return not self._database.run("web_alive", self.process, sockets)

    def listen(
        self, on_ready: Callable[[], object], on_frames: Callable[[str], object], stopping: threading.Event
    ) -> None:
        """Blocks, and hands over what workers send to this process's pages. None of it is sent twice."""
        with self._database.reaching() as redis, redis.pubsub() as channel:
            channel.subscribe(f"ct:frames:{self.process}")
            heard = time.monotonic()
            while not stopping.is_set():
                message = channel.get_message(timeout=0.5)
                if message is None:
                    if time.monotonic() > heard + _LONGEST_SILENCE:
                        raise TimeoutError("not even this process's own signs of life arrive")
                    continue
                heard = time.monotonic()
                if message["type"] == "subscribe":
                    on_ready()
                elif message["data"]:
                    # A page must not be shown what a failover could still take back.
                    self._database.await_replicas()
                    on_frames(message["data"])


def web_vitals(database: Database) -> tuple[int, int]:
    """How many web processes are running, and how many sockets they hold."""
    with database.reaching() as redis:
        counts = [redis.hget(f"ct:web:{process}", "sockets") for process in redis.zrange("ct:webs", 0, -1)]
    alive = [int(count) for count in counts if count is not None]
    return len(alive), sum(alive)
