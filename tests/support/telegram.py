"""A strict fake of Telegram, for the real library to talk to. Import the fixture `telegram` to use it:

    ann = telegram.person("Ann")
    group = telegram.group(ann)
    telegram.run_bot(stack.gateway("telegram"))
    group.add_bot(by=ann)
    ann.type("/new@maria_bot blackjack", group)
    ann.press(group, "Join").popup()
    group.sees("Ann"), group.messages[-1].buttons, ann.private.transcript

Privacy mode is on, and the bot is no admin. The bot runs in a thread, on a simulated clock, so its pacing
takes no time. The test fails if the bot broke a limit, or if any traffic does not fit aiogram's models.
"""

import asyncio
import atexit
import json
import subprocess
import threading
from functools import cache
from pathlib import Path

import pytest

from cardtable_adapters.running import run_adapter
from cardtable_adapters.telegram import TelegramAdapter
from cardtable_adapters.telegram.rate_limit import Clock
from cardtable_adapters.telegram.settings import TelegramSettings
from tests.support.processes import wait_for
from tests.support.side_env import side_env
from tests.support.telegram_api import BotApi, Refused
from tests.support.telegram_chats import BOT, Chat, Person
from tests.support.telegram_clock import SimulatedClock
from tests.support.telegram_http import Server

TOKEN = f"{BOT['id']}:made-up_token-for-the-fake-Bot-API"
_PROXY_PAGES = {"bad gateway": 502, "forbidden": 403, "not found": 404}


class FakeTelegram:
    """`outage` is None, "hang up", or a proxy's page. With `unfiltered`, `allowed_updates` is ignored.

    An `old_server` knows no ephemeral message or local time. A call of a method in `held` has its effect,
    but is not answered until `release`.
    """

    def __init__(self):
        self.clock = SimulatedClock()
        self.lock = threading.Condition()
        self.token = TOKEN
        self.privacy_mode, self.webhook, self.unfiltered, self.outage = True, False, False, None
        self.people, self.chats, self.presses, self.menus = {}, {}, {}, {}
        self.usernames, self.mini_app, self.old_server = [BOT["username"]], False, False
        self.held, self.holding = set(), 0
        self.updates, self.next_update_id = [], 500_000
        self.calls, self.faults, self.turned_away = [], [], 0
        self._api = BotApi(self)
        self._server = Server(self._answer)
        self._bots = []
        self.url = self._server.url

    def person(self, name, *, username=None, started=True):
        """One who has not `started` the bot cannot be messaged in private."""
        person = Person(self, 5_000_000_001 + len(self.people), name, username)
        person.private.has_bot = started
        self.people[person.id], self.chats[person.id] = person, person.private
        return person

    def group(self, *admins, supergroup=False, forum=False, has_bot=False):
        kind, first_id = ("supergroup", -1_001_000_000_000) if supergroup or forum else ("group", -4000)
        chat = Chat(self, first_id - len(self.chats), kind, admins, forum, has_bot)
        self.chats[chat.id] = chat
        return chat

    @property
    def menu(self):
        return self.menus.get("", {})

    @property
    def date(self):
        return 1_800_000_000 + int(self.clock.now())

    def push(self, **update):
        with self.lock:
            self.updates.append((self.clock.now(), {"update_id": self.next_update_id, **update}))
            self.next_update_id += 1
            self.lock.notify_all()

    def set_outage(self, outage):
        with self.lock:
            self.outage = outage
            self.lock.notify_all()

    def release(self):
        with self.lock:
            self.held.clear()
            self.lock.notify_all()

    def wait_until_confirmed(self):
        wait_for(lambda: not self.updates, "the bot to confirm its updates")

    def refusals(self, status):
        return [request for _, request, reply in self.calls if reply.get("error_code") == status]

    def adapter(self):
        settings = TelegramSettings(telegram_token=TOKEN, telegram_api_url=self.url, _env_file=None)
        return TelegramAdapter(settings, self.clock)

    def run(self, coroutine):
        self._bots.append(Background(coroutine))
        return self._bots[-1]

    def run_bot(self, gateway):
        return self.run(run_adapter(self.adapter(), gateway))

    def start_process(self, stack, **settings):
        """The adapter as `cardtable adapter telegram`, which paces itself in real time."""
        self.clock = Clock()
        return stack.start_adapter(
            "telegram",
            **{"telegram_token": TOKEN, "telegram_api_url": self.url, "metrics_port": 0} | settings,
        )

    def close(self):
        for bot in self._bots:
            bot.stop()
        self.release()
        self.set_outage("hang up")
        self._server.close()

    def _answer(self, path, parameters, files):
        with self.lock:
            _, token, method = [*path.split("/", 2), ""][:3]
            if not self.outage:
                status, reply = self._call(token, method, parameters, files)
            if self.outage:
                self.turned_away += 1
                page = _PROXY_PAGES.get(self.outage)
                return page and (page, f"<h1>{self.outage}</h1> for {path}")
            if status != 404:
                uploads = {} if "media" in parameters else {name: f"attach://{name}" for name in files}
                self.calls.append((method, parameters | uploads, reply))
            self.holding += method in self.held
            self.lock.wait_for(lambda: method not in self.held)
            return status, json.dumps(reply)

    def _call(self, token, method, parameters, files):
        try:
            if not token.startswith("bot"):
                raise Refused(404, "Not Found")
            if token != f"bot{self.token}":
                raise Refused(401, "Unauthorized")
            return 200, {"ok": True, "result": getattr(self._api, method)(**parameters, **files)}
        except Refused as refused:
            if refused.fault:
                self.faults.append(f"{method}: {refused.reply['description']}")
            return refused.status, refused.reply
        except (AttributeError, KeyError, TypeError) as error:
            self.faults.append(f"{method}: the fake does not know this request: {error}")
            return 400, {"ok": False, "error_code": 400, "description": "Bad Request"}


class Background:
    """A coroutine in a thread of its own. `error` is what ended it, if anything did."""

    def __init__(self, coroutine):
        self.error = None
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._task = self._loop.create_task(coroutine)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self):
        self._loop.run_until_complete(asyncio.wait([self._task]))
        self.error = None if self._task.cancelled() else self._task.exception()
        self._runner.close()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def stop(self):
        if not self._task.done():
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(30)
        assert not self._thread.is_alive(), "the bot did not stop"


@cache
def _checker():
    """One for all tests, since aiogram takes seconds to import."""
    script = Path(__file__).with_name("telegram_models.py")
    python = side_env("aiogram", ["aiogram==3.31.0"])
    checker = subprocess.Popen(
        [python, "-I", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(checker.communicate)
    return checker


def misfits(calls):
    """What aiogram's models find wrong with calls, each a method, its request and its reply."""
    print(json.dumps(calls), file=_checker().stdin, flush=True)
    return json.loads(_checker().stdout.readline())


@pytest.fixture
def telegram():
    _checker()
    fake = FakeTelegram()
    yield fake
    fake.close()
    assert fake.faults + misfits(fake.calls) == []
