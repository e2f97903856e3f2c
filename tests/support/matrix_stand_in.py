"""The Matrix adapter in a thread, with a stand-in for the service that only takes notes."""

import asyncio
import itertools

import pytest

from cardtable.chat import Batch, Line, Live, Post, Recipient, Span
from cardtable_adapters.adapter import RetryLater, Surroundings
from cardtable_adapters.matrix import MatrixAdapter
from cardtable_adapters.matrix.settings import MatrixSettings
from tests.support.matrix_loop import run
from tests.support.processes import wait_for

_post_ids = itertools.count(1)


def post(*spans, **fields):
    """A post of one line, whose spans may be plain strings."""
    line = Line("news", tuple(Span("text", span) if isinstance(span, str) else span for span in spans))
    return Post(fields.pop("id", f"post-{next(_post_ids)}"), (line,), **fields)


class StandInService:
    def __init__(self):
        self.messages, self.told, self.notes = [], [], {}
        self.online = False

    async def submit(self, message):
        if message.id not in [known.id for known in self.messages]:
            self.messages.append(message)
        return True

    async def connected(self):
        self.online = True
        return 0

    async def disconnected(self):
        self.online = False

    async def recall(self, key, *, user=None):
        return self.notes.get((key, user))

    async def remember(self, key, value, *, user=None, days=400):
        self.notes[key, user] = value

    async def added_to(self, chat, event_id):
        self.told.append(("added_to", chat))

    async def removed_from(self, chat):
        self.told.append(("removed_from", chat))

    async def chat_moved(self, old, new):
        self.told.append(("chat_moved", old, new))

    async def reachable(self, user):
        self.told.append(("reachable", user))

    async def repeat_prompts(self):
        self.told.append(("repeat_prompts",))


class Dealer:
    def __init__(self, account, data_dir):
        self.account, self.id, self.data_dir = account, account.id, data_dir
        self.service = StandInService()
        self._listening = None

    def adapter(self, **settings):
        return MatrixAdapter(MatrixSettings(**self.account.settings | settings), Surroundings(self.data_dir))

    def start(self, **settings):
        """Returns once it has caught up, or raises what stopped it."""

        async def begin():
            return asyncio.create_task(self._adapter.listen(self.service))

        self.service.online = False
        self._adapter = self.adapter(**settings)
        self._listening = run(begin())
        self.wait_for(lambda: self.service.online, "the adapter to connect")

    def stop(self):
        async def end():
            self._listening.cancel()
            await asyncio.wait([self._listening])

        if self._listening:
            run(end())

    def wait_for(self, predicate, what):
        return wait_for(lambda: (self._listening.done() and self._listening.result()) or predicate(), what)

    def heard(self, count):
        """The messages so far, once there are at least `count`."""
        self.wait_for(lambda: len(self.service.messages) >= count, f"{count} messages")
        return self.service.messages

    def hears(self, text):
        return self.wait_for(lambda: next((m for m in self.service.messages if m.text == text), None), text)

    def tells(self, *news):
        self.wait_for(lambda: news in self.service.told, news)

    def joins(self, matrix, host, *guests, **options):
        room = matrix.room(host, self, *guests, **options)
        self.tells("added_to", room)
        return room

    def converse(self, person, room, text):
        """Checks that each side can read the other."""
        person.say(room, text)
        self.hears(text)
        self.send(post(f"heard {text}"), chat=room)
        assert person.read(room)[-1].text == f"heard {text}"

    def show(self, *spans, action="show", chat=None, user=None, **fields):
        """Sends the whole new content of a live message, which in a group is quiet."""
        fields = {"live": Live("board", action), "quiet": chat is not None} | fields
        self.send(post(*spans, **fields), chat=chat, user=user)

    def try_to_send(self, *posts, **to):
        run(self._adapter.send(Batch(Recipient(**to), posts)))

    def send(self, *posts, **to):
        """As the delivery loop would, it tries again when it is told to."""

        def sent():
            run(self._adapter.wait_to_send(Recipient(**to)))
            try:
                self.try_to_send(*posts, **to)
            except RetryLater:
                return False
            return True

        wait_for(sent, "the batch to be sent")


@pytest.fixture
def dealer(matrix, tmp_path):
    dealer = Dealer(matrix.bot(), tmp_path / "data")
    try:
        dealer.start()
        yield dealer
    finally:
        dealer.stop()
