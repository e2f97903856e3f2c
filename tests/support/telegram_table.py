"""A Telegram group at a table, with the real service behind it."""

import pytest

from tests.support.processes import wait_for


class Evening:
    """The bot on the fake, with real Redis and a worker. Each step returns once the bot has said its all."""

    def __init__(self, telegram, gateway):
        self.telegram, self.gateway = telegram, gateway
        self.start_bot()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.bot.stop()
        # Shown when a test fails, or with `-s`.
        for chat in self.telegram.chats.values():
            print(f"\n===== {chat.type} chat {chat.id}", *chat.sent, sep="\n\n")
        print("\n===== pop-ups", *filter(None, (p.answer for p in self.telegram.presses.values())), sep="\n")

    def start_bot(self):
        self.bot = self.telegram.run_bot(self.gateway)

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
        prompt = next(sent for sent in reversed(where.messages) if sent.buttons and sent.asks)
        return prompt, self.telegram.people[prompt.asks[0]]


@pytest.fixture
def evening(telegram, stack):
    stack.start_worker()
    with Evening(telegram, stack.gateway("telegram")) as evening:
        yield evening
