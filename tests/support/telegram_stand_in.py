"""The Telegram adapter with a stand-in for the service, for tests of the adapter alone."""

import itertools

import pytest

from cardtable.chat import Batch, Line, Post, Recipient, Span
from cardtable.store.gateway import Unavailable
from cardtable_adapters.service import Service
from tests.support.processes import wait_for

_post_ids = itertools.count()


def post(*lines, **fields):
    """A line is a `Line`, or the words or spans of a line of news."""

    def line(given):
        if isinstance(given, Line):
            return given
        return Line("news", (Span("text", given),) if isinstance(given, str) else tuple(given))

    return Post(f"p{next(_post_ids)}", tuple(map(line, lines)), **fields)


class StandIn:
    """A gateway that keeps what it is told. While it is `down` it answers as when Redis is."""

    prefix = "!"

    def __init__(self):
        self.messages, self.told, self.notes = [], [], {}
        self.online, self.down, self.accepts = False, False, True
        self.away = self.refused = 0

    def menus(self):
        return {"en": self.menu(), "pt-BR": [("new", "Abrir uma mesa")]}

    def menu(self):
        return [("new", "Open a table"), ("join", "Take a seat"), ("go-fish", "A plug-in's word")]

    def is_command(self, message):
        return message.chat is None or message.addressed or "!" in message.text

    def submit(self, message):
        if self.down:
            self.refused += 1
            raise Unavailable("down")
        self.messages.append(message)
        return self.accepts

    def submit_all(self, messages):
        return [self.submit(message) for message in messages]

    def connected(self):
        self.online = True
        return self.away

    def disconnected(self):
        self.online = False

    def recall(self, key, user):
        return self.notes.get((key, user))

    def remember(self, key, value, user, days):
        self.notes[key, user] = value

    def remember_about(self, user, key, value, *days):
        self.notes[key, None] = value

    def __getattr__(self, event):
        return lambda *details: self.told.append((event, *details))


class Bot:
    def __init__(self, telegram):
        self.telegram = telegram
        self.gateway = StandIn()
        self.start()

    def restart(self):
        """The new adapter knows nothing of the old one's pace, so a minute passes."""
        self.running.stop()
        self.telegram.clock.advance(60)
        self.start()

    def start(self):
        self.gateway.online = False
        self.adapter = self.telegram.adapter()
        self.running = self.telegram.run(self.adapter.listen(Service(self.gateway, self.gateway.menus)))
        wait_for(lambda: self.gateway.online, "the bot to connect")

    def heard(self):
        """The messages handed over since the last call."""
        self.telegram.wait_until_confirmed()
        messages, self.gateway.messages = self.gateway.messages, []
        return messages

    def told(self):
        self.telegram.wait_until_confirmed()
        return self.gateway.told

    def send(self, where, *posts):
        self.start_sending(where, *posts).result(30)
        return where.messages[-1] if where.messages else None

    def start_sending(self, where, *posts):
        chat = where.chat.id
        name = f"{chat}/{where.thread}" if where.thread else str(chat)
        return self._deliver(Batch(Recipient(user=name) if chat > 0 else Recipient(chat=name), posts))

    def pop_up(self, message, *lines):
        batch = Batch(Recipient(user=message.user, popup=True), (post(*lines, reply_to=message.id),))
        self._deliver(batch).result(30)

    def _deliver(self, batch):
        async def deliver():
            await self.adapter.wait_to_send(batch.to)
            await self.adapter.send(batch)

        return self.running.call(deliver())


@pytest.fixture
def bot(telegram):
    return Bot(telegram)


@pytest.fixture
def ann(telegram):
    return telegram.person("Ann", username="ann_k")


@pytest.fixture
def bob(telegram):
    return telegram.person("Bob")


@pytest.fixture
def group(telegram, ann):
    return telegram.group(ann, has_bot=True)
