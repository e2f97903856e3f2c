"""The real IRC adapter in a thread, with a stand-in for the service behind it."""

import asyncio
import itertools
import threading

from cardtable.chat import Batch, Line, Post, Recipient, Span
from cardtable_adapters.irc import IrcAdapter
from cardtable_adapters.irc.settings import IrcSettings
from tests.support.processes import wait_for

_ids = itertools.count()


def line(text, kind="news"):
    return Line(kind, (Span("text", text),))


def post(*lines, **fields):
    return Post(f"p{next(_ids)}", tuple(line(it) if isinstance(it, str) else it for it in lines), **fields)


def adapter_with(settings):
    return IrcAdapter(IrcSettings(_env_file=None, **settings), "!")


class StandInService:
    def __init__(self):
        self.messages = []
        self.calls = []
        self.notes = {}
        self.seated = set()
        self.online = False

    def is_command(self, message):
        return message.chat is None or message.addressed or "!" in message.text

    async def submit(self, message):
        self.messages.append(message)
        return True

    async def is_seated(self, user):
        return user in self.seated

    async def recall(self, key, *, user=None):
        return self.notes.get((key, user))

    async def remember(self, key, value, *, user=None):
        self.notes[key, user] = value

    async def connected(self):
        self.calls.append("connected")

    async def repeat_prompts(self):
        self.calls.append("repeat_prompts")
        self.online = True

    async def disconnected(self):
        self.calls.append("disconnected")
        self.online = False

    async def added_to(self, chat, event_id):
        self.calls.append(f"added_to {chat}")

    async def removed_from(self, chat):
        self.calls.append(f"removed_from {chat}")

    async def reachable(self, user):
        self.calls.append(f"reachable {user}")


class Bot:
    def __init__(self, settings):
        self.service = StandInService()
        self._settings = settings
        self._loop = None

    def start(self):
        self.adapter = adapter_with(self._settings)
        self.service.online = False
        self._loop = asyncio.new_event_loop()
        self._listening = self._loop.create_task(self.adapter.listen(self.service))
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        wait_for(lambda: self.service.online or self._listening.done(), "the bot to connect")
        if self._listening.done():
            self._listening.result()
        return self

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._listening.cancel)
            self._thread.join()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    async def deliver(self, to, *posts):
        """`to` is a channel or a user's id."""
        recipient = Recipient(chat=to) if to.startswith("#") else Recipient(user=to)
        await self.adapter.wait_to_send(recipient)
        await self.adapter.send(Batch(recipient, posts))

    def send(self, to, *lines):
        self.run(self.deliver(to, post(*lines)))

    def message_from(self, client, text="!cards"):
        """What the adapter hands over when `client` says something in their channel."""
        before = len(self.service.messages)
        client.say(text)
        return wait_for(lambda: self.service.messages[before:], f"{text!r} to be handed over")[0]

    def id_of(self, client):
        return self.message_from(client).user

    def await_call(self, call, times=1):
        wait_for(lambda: self.service.calls.count(call) >= times, call)

    def _serve(self):
        self._loop.run_until_complete(asyncio.wait([self._listening]))
        self._loop.close()
