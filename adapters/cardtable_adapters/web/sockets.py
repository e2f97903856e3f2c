"""One page's WebSocket, from its first frame to its last."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from aiohttp import WSMsgType, web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from cardtable.chat import LONGEST_MESSAGE
from cardtable.store.pages import Address, Command, Page, Role, Session, Visit
from cardtable_adapters.web import limits
from cardtable_adapters.web.hub import Hub, Outlet
from cardtable_adapters.web.site import GUEST_COOKIE, PLAYER_COOKIE, Refused, Site
from cardtable_adapters.web.wording import choose_language

#: Seconds. A page that is alive sends a frame at least every minute, even from a hidden tab.
_TIME_TO_SPEAK, _LONGEST_SILENCE = 10, 100


class _Hello(BaseModel):
    """`tab` lasts as long as the page does, through any number of sockets."""

    address: str
    tab: Annotated[str, Field(max_length=64)]
    language: Annotated[str, Field(max_length=200)] = ""
    chooses_language: bool = False
    in_view: bool = True
    token: str = ""


class _Command(BaseModel):
    type: Literal["command", "talk"]
    id: Annotated[int, Field(ge=1, lt=2**40)]
    text: Annotated[str, Field(max_length=LONGEST_MESSAGE - 10)]
    turn: Annotated[int, Field(ge=0, lt=2**40)] | None = None
    game: Annotated[str, Field(pattern="^[A-Za-z0-9]{0,8}$")] = ""


class _View(BaseModel):
    type: Literal["view"]
    in_view: bool


class _Ping(BaseModel):
    type: Literal["ping"]


_FRAME: TypeAdapter[_Command | _View | _Ping] = TypeAdapter(
    Annotated[_Command | _View | _Ping, Field(discriminator="type")]
)


async def serve_socket(site: Site, hub: Hub, request: web.Request) -> web.WebSocketResponse:
    # Compression would cost several times a socket's whole memory.
    socket = web.WebSocketResponse(max_msg_size=limits.LARGEST_FRAME, compress=False, timeout=1)
    await socket.prepare(request)
    with suppress(TimeoutError, ConnectionError):
        try:
            await _Connection(site, hub, request, socket).run()
        except Refused as refusal:
            await socket.send_json({"closed": refusal.reason})
        except ValidationError:
            await socket.send_json({"closed": "unreadable"})
    await socket.close()
    return socket


class _Connection:
    _address: Address
    _session: Session | None
    _page: Page
    _outlet: Outlet

    def __init__(self, site: Site, hub: Hub, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._site = site
        self._hub = hub
        self._request = request
        self._socket = socket
        self._frames = 0
        self._counted_from = time.monotonic()

    async def run(self) -> None:
        stranger = self._site.client(self._request), limits.SOCKETS_FOR_AN_ADDRESS
        with self._hub.counted(*stranger):
            hello = _Hello.model_validate_json(await self._receive(_TIME_TO_SPEAK))
            # While Redis is away the page tries again, and its tries must not pile up here.
            async with asyncio.timeout(_TIME_TO_SPEAK):
                await self._identify(hello)
                await self._hub.listening.wait()
        person = self._session.person.id if self._session else ""
        holder = (person, limits.SOCKETS_FOR_A_PERSON) if person else stranger
        with (
            self._hub.outlet(f"{person} {hello.tab}", self._drop) as self._outlet,
            self._hub.counted(*holder),
        ):
            language = choose_language(hello.language, self._site.settings.language)
            self._page = Page(self._outlet.id, language, "", person, hello.in_view)
            await self._visit("open", chooses_language=hello.chooses_language)
            writing = asyncio.create_task(self._write())
            try:
                await self._read(hello.tab)
            finally:
                writing.cancel()
                closing = Visit(self._page, "close", self._address.key)
                await self._site.service.call(self._site.store.visit, self._address.table, closing, None)

    async def _identify(self, hello: _Hello) -> None:
        address = Address.read(hello.address)
        if address is None:
            raise Refused("no_table")
        if address.role is Role.GUEST:
            self._site.require_guests()
        cookie = self._request.cookies.get(GUEST_COOKIE if address.role is Role.GUEST else PLAYER_COOKIE)
        self._address, self._session = address, await self._site.session(hello.token or cookie)

    async def _read(self, tab: str) -> None:
        while True:
            frame = _FRAME.validate_json(await self._receive(_LONGEST_SILENCE))
            if isinstance(frame, _Ping):
                self._outlet.send("{}")
            elif isinstance(frame, _View):
                self._page = replace(self._page, in_view=frame.in_view)
                await self._visit("change")
            else:
                command = Command(tab, frame.id, frame.text, frame.turn, frame.game)
                fate = await self._visit(frame.type, command) if self._session else "watching"
                if fate != "stored":
                    self._outlet.send(json.dumps({"done": frame.id, "dropped": fate}))

    async def _write(self) -> None:
        """The past is sent only with the first snapshot, which shows that the table has admitted the page."""
        admitted = False
        with suppress(ConnectionError):
            while True:
                frame = await self._outlet.waiting.get()
                if not admitted and frame.startswith('{"table":'):
                    admitted = True
                    past = await self._site.service.call(
                        self._site.store.account, self._address.table, self._page.language
                    )
                    frame = f'{{"past":[{",".join(past)}],{frame[1:]}'
                await self._socket.send_str(frame)

    async def _visit(
        self,
        action: Literal["open", "change", "command", "talk"],
        command: Command | None = None,
        *,
        chooses_language: bool = False,
    ) -> str:
        visit = Visit(self._page, action, self._address.key, chooses_language)
        store = self._site.store
        fate = await self._site.service.call(store.visit, self._address.table, visit, self._session, command)
        if fate in ("no_table", "signed_out"):
            raise Refused(fate)
        return fate

    async def _receive(self, patience: float) -> str:
        message = await self._socket.receive(patience)
        if message.type is WSMsgType.BINARY:
            raise Refused("unreadable")
        if message.type is not WSMsgType.TEXT:
            raise ConnectionResetError
        if (now := time.monotonic()) > self._counted_from + 10:
            self._frames, self._counted_from = 0, now
        self._frames += 1
        if self._frames > limits.MOST_FRAMES:
            raise Refused("too_fast")
        return str(message.data)

    def _drop(self) -> None:
        if self._request.transport:
            self._request.transport.abort()
