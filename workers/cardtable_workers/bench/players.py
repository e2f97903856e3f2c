"""People at many tables, who read their posts and press buttons."""

import random
from collections.abc import Iterable, Sequence
from itertools import count

from cardtable.chat import Button, Message, Post
from cardtable.store.access import AccessPolicy
from cardtable.store.database import Database
from cardtable.store.gateway import Gateway
from cardtable.table.model.config import TableConfig
from cardtable_workers.table_runner import TableRunner

PLAYERS = 5
_ids = count()


class Players:
    """A chat's number picks its game.

    A choice of two, such as hit or stand, is a toss-up. Otherwise a move is the first button, or with the
    chance `daring` any.
    """

    def __init__(
        self, database: Database, config: TableConfig, games: Sequence[str], daring: float = 0.25
    ) -> None:
        self.gateway = Gateway(database, "bench", AccessPolicy(command_limit=0))
        self.standing: dict[int, Post] = {}
        self._runner = TableRunner(database, config, linger=0)
        self._games = games
        self._daring = daring
        self._chance = random.Random(1)

    def open(self, chats: Iterable[int]) -> None:
        for chat in chats:
            users = [f"{chat}/{seat}" for seat in range(PLAYERS)]
            self._say(chat, users[0], f"new {self._games[chat % len(self._games)]} clock=14d")
            for user in users:
                self._say(chat, user, "join")
            self._say(chat, users[0], "start")

    def press(self, chats: Iterable[int]) -> None:
        """Leaves one move waiting at each table."""
        for chat in chats:
            post = self.standing[chat]
            assert post.prompt is not None
            button = self._choose(post.buttons)
            self._say(chat, post.prompt.users[0], button.command, button.turn)

    def catch_up(self) -> None:
        """Plays whatever waits and reads the posts. Where a game has ended, it opens the next."""
        self._runner.drain()
        if ended := self.read():
            self.open(ended)
            self.catch_up()

    def read(self) -> list[int]:
        """Returns the chats whose game is over."""
        ended = []
        while deliveries := self.gateway.outbox.take_all(100):
            for batch in (each.batch for each in deliveries):
                for post in batch.posts if batch.to.chat else ():
                    chat = int(batch.to.chat or 0)
                    if post.prompt:
                        self.standing[chat] = post
                    elif post.status == "over" and not post.aside:
                        ended.append(chat)
            self.gateway.outbox.settle(deliveries)
        return ended

    def _choose(self, buttons: Sequence[Button]) -> Button:
        at_once = [button for button in buttons if not button.command.startswith("ask")] or buttons
        at_random = len(buttons) == 2 or self._chance.random() < self._daring
        return self._chance.choice(at_once) if at_random else at_once[0]

    def _say(self, chat: int, user: str, text: str, turn: int | None = None) -> None:
        name = f"Player {user[-1]}"
        self.gateway.submit(Message(str(next(_ids)), str(chat), user, f"!{text}", name, turn=turn))
