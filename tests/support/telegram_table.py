"""A Telegram group at a table, with the real service behind it."""

from contextlib import contextmanager

import pytest

from cardtable_adapters.running import run_adapter
from tests.support.processes import wait_for


class Evening:
    """The bot on the fake, with real Redis and a worker. Each step returns once the bot has said its all.

    `posts` has each recipient and post that the adapter was given.
    """

    def __init__(self, telegram, gateway):
        self.telegram, self.gateway = telegram, gateway
        self.posts = []
        self._start_bot()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.bot.stop()
        # Shown when a test fails, or with `-s`.
        for chat in self.telegram.chats.values():
            print(f"\n===== {chat.type} chat {chat.id}", *chat.sent, sep="\n\n")
        print("\n===== pop-ups", *filter(None, (p.answer for p in self.telegram.presses.values())), sep="\n")

    @contextmanager
    def bot_down(self):
        """A new bot does not know what the last one sent, so the outage outlasts Telegram's flood limits."""
        self.bot.stop()
        self.telegram.clock.advance(60)
        yield
        self._start_bot()

    def _start_bot(self):
        adapter = self.telegram.adapter()
        send = adapter.send

        async def noting(batch):
            self.posts += [(batch.to, post) for post in batch.posts]
            await send(batch)

        adapter.send = noting
        self.bot = self.telegram.run(run_adapter(adapter, self.gateway))

    def settle(self):
        """A held clock moves only as far as the bot's pacing needs."""
        clock = self.telegram.clock

        def quiet():
            assert self.bot.error is None
            if (alarm := clock.next_alarm) is not None:
                clock.advance_to(alarm)
            return not self.telegram.updates and self.gateway.settled()

        wait_for(quiet, "the bot to finish")

    def tap(self, person, where, label):
        press = person.press(where, label)
        self.settle()
        return press.popup()

    def type(self, person, text, where=None, **how):
        person.type(text, where, **how)
        self.settle()

    def deal(self, where, game, players):
        self.type(players[0], f"/new@maria_bot {game}", where)
        for player in players:
            self.tap(player, where, "Join")
        self.tap(players[0], where, "Start")

    def asked(self, where):
        """The newest message that asks someone to move, and that person."""
        post = self.prompt(where)
        labels = {button.label for button in post.buttons}
        message = next(sent for sent in reversed(where.messages) if labels <= sent.buttons.keys())
        return message, self.telegram.people[int(post.prompt.users[0])]

    def prompt(self, where):
        name = f"{where.chat.id}/{where.thread}" if where.thread else str(where.chat.id)
        return next(
            post for to, post in reversed(self.posts) if to.chat == name and post.prompt and not post.aside
        )


@pytest.fixture
def evening(telegram, stack):
    stack.start_worker()
    with Evening(telegram, stack.gateway("telegram")) as evening:
        yield evening
