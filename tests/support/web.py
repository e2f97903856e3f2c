"""A web process on the real service, and a page's side of its socket without a browser."""

import asyncio
import copy
import hmac
import json
import re
import secrets
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from functools import cache
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlencode

import aiohttp

from tests.support.processes import free_port, wait_for

BOT_TOKEN = "1:test-token"


class Site:
    """Starts a worker and a web process on `stack`."""

    def __init__(self, stack, **settings):
        self.stack = stack
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        stack.env |= {f"CARDTABLE_{name.upper()}": str(value) for name, value in settings.items()}
        stack.env["CARDTABLE_WEB_PORT"] = str(port)
        self.web = stack.start_adapter("web")
        self.worker = stack.start_worker()
        self._await(self.web)

    def at(self, port):
        """The same service, through the web process on another port."""
        other = copy.copy(self)
        other.url = f"http://127.0.0.1:{port}"
        return other

    def welcome(self):
        return json.loads(self.request("welcome")[2])

    def start_web(self, **settings):
        return self._await(self.stack.start_adapter("web", **settings))

    def request(self, path, body=None, cookie="", **headers):
        """Returns the status, the headers and the body. With a `body` it is a POST."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Origin": self.url, "Cookie": cookie} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(f"{self.url}/{path}", data, headers), timeout=30)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.headers, response.read()

    def post(self, path, body=None, cookie="", **headers):
        """Returns the answer, and any cookie that came with it."""
        _, answer_headers, answer = self.request(path, body or {}, cookie, **headers)
        cookies = SimpleCookie(answer_headers.get("Set-Cookie", ""))
        return json.loads(answer), "".join(f"{name}={each.value}" for name, each in cookies.items())

    def guest(self, name):
        """A new guest's cookie."""
        return self.post("guest", {"name": name}, **_from_anywhere())[1]

    def guests_table(self, game, *names, start=True, language=""):
        """A socket for each name, all seated. The first is the host."""
        cookies = [self.guest(name) for name in names]
        address = self.post("tables", cookie=cookies[0], **_from_anywhere())[0]["address"]
        sockets = [Socket(self, address, cookie, language=language).opened() for cookie in cookies]
        sockets[0].command(f"new {game}")
        for socket in sockets:
            socket.command("join")
        if start:
            sockets[0].command("start")
            for socket in sockets:
                socket.until(lambda socket=socket: socket.table["status"] == "playing")
        return sockets

    def _await(self, process):
        wait_for(lambda: "Play at" in process.log or not process.running, "the web process", timeout=60)
        assert process.running, process.log
        return process


def _from_anywhere():
    """Keeps tests that share a site out of each other's limits."""
    return {"X_Forwarded_For": f"2001:db8::{secrets.token_hex(2)}"}


def init_data(user, address, token=BOT_TOKEN, at=None):
    """What Telegram hands a Mini App, signed as its documentation says."""
    fields = {
        "auth_date": str(int(at or time.time())),
        "start_param": address,
        "user": json.dumps({"id": int(user), "first_name": "Tel", "last_name": "Gram"}),
    }
    key = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    check = "\n".join(f"{name}={value}" for name, value in fields.items())
    return urlencode(fields | {"hash": hmac.new(key, check.encode(), "sha256").hexdigest()})


def link_in(text):
    """The secret of the link to a page that `text` holds."""
    return re.search(r"#(?:link|table)=(\w+)", text)[1]


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _run(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result(30)


class Socket:
    """`raw` holds every frame as it came, and `table` and `you` the last snapshot."""

    def __init__(self, site, address, cookie="", *, url=None, origin=None, tab=None, **hello):
        self.address, self.cookie, self.tab = address, cookie, tab or secrets.token_hex(4)
        self.raw, self.frames, self.table, self.you = [], [], None, None
        self.ended = False
        self._numbers = count(1)
        _run(self._connect(url or site.url, {"Origin": origin or url or site.url, "Cookie": cookie}))
        self.write({"address": address, "tab": self.tab} | hello)

    def write(self, frame):
        _run(self._socket.send_str(frame if isinstance(frame, str) else json.dumps(frame)))

    def close(self):
        _run(self._socket.close())
        self.until(lambda: self.ended)

    def until(self, predicate):
        return wait_for(predicate, "a frame")

    def first_frame(self):
        return self.until(lambda: self.frames)[0]

    def opened(self):
        self.until(lambda: self.table or self.ended)
        assert self.table, self.frames
        return self

    def refusal(self):
        """Why the server closed it."""
        return self.until(lambda: next((frame["closed"] for frame in self.frames if "closed" in frame), None))

    def command(self, text, number=None, kind="command", **more):
        """Returns the frame that answers it."""
        number, seen = number or next(self._numbers), len(self.frames)
        self.write({"type": kind, "id": number, "text": text} | more)
        return self.until(lambda: next((f for f in self.frames[seen:] if f.get("done") == number), None))

    def answer(self, text, **more):
        return text_of(self.command(text, **more)["answer"]["lines"])

    def move(self, text):
        return self.command(text, turn=self.table["turn"], game=self.table["tag"])

    @property
    def news(self):
        entries = (
            entry for frame in self.frames for entry in (*frame.get("past", ()), *frame.get("news", ()))
        )
        return text_of(line for entry in entries for line in entry["lines"])

    async def _connect(self, url, headers):
        session = aiohttp.ClientSession()
        try:
            self._socket = await session.ws_connect(f"{url}/socket", headers=headers)
        except aiohttp.ClientError:
            await session.close()
            raise
        self._reading = asyncio.create_task(self._read(session))

    async def _read(self, session):
        async with session:
            with suppress(aiohttp.ClientError):
                async for message in self._socket:
                    if message.type is not aiohttp.WSMsgType.TEXT:
                        break
                    frame = json.loads(message.data)
                    if "table" in frame:
                        self.you, self.table = frame.get("you"), frame["table"]
                    self.raw.append(message.data)
                    self.frames.append(frame)
        self.ended = True


def text_of(lines):
    return "\n".join("".join(span[1] for span in spans) for _, spans in lines)


def in_step(sockets):
    """Waits until all have the latest turn that any has, and returns those that are asked to move."""
    wait_for(lambda: len({(each.table["turn"], each.table["status"]) for each in sockets}) == 1, "one turn")
    return [each for each in sockets if each.you and each.you.get("offers")]
