"""One registered connection: its lines in order, and commands whose answers are waited for."""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import count

from cardtable.chat import clean
from cardtable_adapters.irc.client import Client
from cardtable_adapters.irc.events import Event, Person
from cardtable_adapters.irc.network import Network


class Link:
    def __init__(self, client: Client, network: Network, nick: str, account: str, timeout: float) -> None:
        self.network = network
        self.nick = nick
        self.account = account
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._client = client
        self._timeout = timeout
        self._asking = asyncio.Lock()
        self._tokens = count(1)
        self._token = ""
        self._replies: list[Event] = []
        self._answered = asyncio.Event()
        self._heard_at = time.monotonic()
        self.lost = False

    @property
    def silence(self) -> float:
        """Seconds since the server's last line."""
        return time.monotonic() - self._heard_at

    async def run(self) -> str:
        """Reads until the connection is lost, and says why it was."""
        try:
            while True:
                self._take(await self._next())
        except OSError as error:
            return str(error)
        finally:
            self.close()

    def close(self) -> None:
        if not self.lost:
            self.lost = True
            self._client.close()
            self._answered.set()
            self._events.put_nowait(None)

    async def ask(self, *commands: tuple[str, ...]) -> list[Event]:
        """Sends commands, and returns the server's replies once it has dealt with them.

        IRC confirms nothing, but a server works in order, so the answer to a PING marks the end. Waiting
        for it also means that a server which slows us down never has a backlog to call a flood.
        """
        async with self._asking:
            if not self.lost:
                self._token = f"cardtable{next(self._tokens)}"
                self._replies = []
                self._answered.clear()
                self._client.write(*commands, ("PING", self._token))
                await self._answered.wait()
            if self.lost:
                raise ConnectionError("the IRC connection is lost")
            return self._replies

    async def caught_up(self) -> None:
        """Returns once every line read so far has been dealt with."""
        await self._events.join()

    async def events(self) -> AsyncIterator[Event]:
        """Ends when the connection is lost, after all that came before."""
        while event := await self._events.get():
            yield event
            self._events.task_done()
        self._events.task_done()

    async def holder_of(self, nick: str) -> Person | None:
        if not nick:
            return None
        replies = {reply.command: reply.params for reply in await self.ask(("WHOIS", nick))}
        match replies.get("311"), replies.get("330", ("", "", "")):
            case (_, found, user, host, *_), (_, _, account, *_):
                return Person(found, f"{user}@{host}", account)
        return None

    async def _next(self) -> Event:
        for last_chance in (False, True):
            try:
                async with asyncio.timeout(self._timeout):
                    return Event.of(await self._client.read())
            except TimeoutError:
                if not last_chance:
                    self._client.write(("PING", "cardtable"))
        raise ConnectionError("the server has gone silent")

    def _take(self, event: Event) -> None:
        self._heard_at = time.monotonic()
        if event.command == "PING":
            self._client.write(("PONG", *event.params))
        elif event.command == "ERROR":
            raise ConnectionError(clean(event.reason, 200))
        elif event.command == "PONG":
            if event.reason == self._token:
                self._token = ""
                self._answered.set()
        else:
            if self._token and event.command.isdigit():
                self._replies.append(event)
            self._events.put_nowait(event)
