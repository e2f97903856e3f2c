"""A gateway and a worker's loop in the test's own process, on real Redis, worked by hand."""

from dataclasses import replace
from uuid import uuid4

from cardtable.chat import Message, plain_text
from cardtable.store.claims import sweep
from cardtable.table.model.chat import Chat
from cardtable_workers.runtime import wiring
from cardtable_workers.settings import Settings
from cardtable_workers.table_runner import TableRunner
from tests.support.seeded import seeded

TABLE = Chat.of_group("test", "c").id


class ManualService:
    def __init__(self, stack, games=None, **settings):
        self.stack, self.database, self.redis = stack, stack.database, stack.database.redis
        self.gateway = stack.gateway("test", **settings)
        config = seeded(wiring.table_config(Settings(_env_file=None, bot_delay=0)), stack.folder)
        self.runner = TableRunner(stack.database, replace(config, games=games or config.games), linger=0)

    def submit(self, user, text, chat="c", name=None, **more):
        message = Message(name or uuid4().hex, chat, user, text, user.partition("@")[0].title(), **more)
        return self.gateway.submit(message)

    def work(self):
        self.gateway.hold_lease(online=True)
        sweep(self.database, "service", beat=True, was_down=False)
        self.runner.drain()

    def collect(self):
        """Delivers all that waits, and returns each recipient and post."""
        deliveries = self.gateway.outbox.take_all(1000)
        self.gateway.outbox.settle(deliveries)
        return [(each.batch.to, post) for each in deliveries for post in each.batch.posts]

    def texts(self, chat="c"):
        self.work()
        return [plain_text(post.lines) for to, post in self.collect() if to.chat == chat]

    def deal(self, game="blackjack banter=off", chat="c"):
        """Returns who is to move."""
        for user, text in [("ann", f"!new {game}"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
            self.submit(user, text, chat)
        self.work()
        return next(post.prompt.users[0] for _, post in self.collect() if post.prompt)
