"""Tables in memory, with no Redis and a clock that the test turns.

room = Room()
room.say("ann", "!new blackjack quick")     # returns the posts that it caused
room.say("bob", "!cards", chat=None)        # in private
room.wait(90)
print(room.transcript())
"""

import hashlib
import random
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import count

from cardtable.chat import Message, Post, plain_text
from cardtable.store import formats
from cardtable.store.commits import HANDS_IN_HISTORY
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import TableConfig
from cardtable.table.model.inputs import Input
from cardtable.table.model.transaction import DeliveryStatus
from cardtable.table.processor import serve
from cardtable_workers.runtime.wiring import installed_games


@dataclass
class Heard:
    platform: str
    chat: str | None
    user: str | None
    popup: bool
    post: Post

    @property
    def text(self):
        return plain_text(self.post.lines)

    @property
    def commands(self):
        return [button.command for button in self.post.buttons]


class Room:
    """Posts are delivered at once, unless their platform is in `down`. A failing input fails the test."""

    def __init__(self, seed="seed", games=None, bot_delay=0, forgiving=False):
        secrets = (hashlib.sha256(f"{seed}{n}".encode()).hexdigest() for n in count())
        self.config = TableConfig(games or installed_games(), lambda: next(secrets), bot_delay)
        self.now = 1_000_000
        self.heard = []
        self.set_aside = []
        self.down = set()
        #: The platforms whose adapters can edit messages, and those that have pop-ups.
        self.edits, self.popups = set(), set()
        self.up_since = defaultdict(int)
        #: Platforms whose adapter was killed so lately that it still seems up.
        self.died_at = {}
        self.stored = {}
        self.records = {}
        self._forgiving = forgiving
        self._ids = count(1)
        self._logs, self._recaps = defaultdict(list), defaultdict(list)
        self._figures, self._delivered = defaultdict(dict), defaultdict(dict)
        self._held = []

    # What people and platforms do

    def say(self, user, text, chat="group", platform="test", name=None, **more):
        where = Chat.of_user(platform, user) if chat is None else Chat.of_group(platform, chat)
        name = user.title() if name is None else name
        message = Message(f"m{next(self._ids)}", chat, user, text, name, **more)
        abilities = {"edits": platform in self.edits, "popups": platform in self.popups}
        return self.give(where.id, Input("message", where, message, **abilities))

    def press(self, user, button, **more):
        return self.say(
            user, f"!{button.command}", turn=button.turn, game=button.game, addressed=True, **more
        )

    def give(self, table, given):
        before = len(self.heard)
        queue = deque([(table, given)])
        while queue:
            queue.extend(self._serve(*queue.popleft()))
            if not queue:
                queue.extend((name, Input("tick")) for name, at in self._deadlines() if at <= self.now)
        return self.heard[before:]

    def wait(self, seconds):
        before, until = len(self.heard), self.now + round(seconds * 1000)
        while due := sorted((at, name) for name, at in self._deadlines() if at <= until):
            self.now = due[0][0]
            self.give(due[0][1], Input("tick"))
        self.now = until
        return self.heard[before:]

    def bring_back(self, platform):
        self.down.discard(platform)
        self.up_since[platform] = self.now
        held, self._held = self._held, []
        for table, outgoing in held:
            self._deliver(table, outgoing)

    # What the test sees

    def table_of(self, chat="group", platform="test"):
        return self.table(Chat.of_group(platform, chat).id)[0]

    def prompt(self, chat="group"):
        """The post that still stands in a chat."""
        return next(h for h in reversed(self.heard) if h.chat == chat and not h.post.aside)

    def private(self, user):
        return [h for h in self.heard if h.user == user and not h.popup]

    def transcript(self):
        return "\n".join(
            f"[{h.chat or 'to ' + h.user}] {h.text}" + "".join(f" <{b.label}>" for b in h.post.buttons)
            for h in self.heard
        )

    # The archive

    def record(self, slot):
        return self.records.get(slot, "")

    def table(self, name):
        if name not in self.stored:
            return None
        stored, saved = self.stored[name]
        return formats.read_table(name, formats.FORMAT, stored), saved

    def statistics(self, chat):
        return {name: str(value) for name, value in self._figures[chat].items()}

    def history(self, chat):
        return self._recaps[chat][-HANDS_IN_HISTORY:]

    def log(self, name):
        return self._logs[name]

    def attendance(self, table):
        platforms = {chat.platform for chat in table.chats} - self.down
        up_since = {name: self.up_since[name] for name in platforms}
        last_seen = {name: self.died_at.get(name, self.now) for name in platforms}
        return DeliveryStatus(self._delivered[table.id], up_since, last_seen)

    def _deadlines(self):
        deadlines = ((name, self.table(name)[0].deadline) for name in self.stored)
        return [(name, at) for name, at in deadlines if at]

    def _serve(self, name, given):
        given.at = self.now
        stored, saved = self.stored.get(name, ("", ""))
        outcome = serve(
            self.config,
            lambda: (formats.read_table(name, formats.FORMAT, stored), saved),
            [given],
            self,
            self.now,
        )
        self.set_aside += outcome.set_aside.values()
        assert self._forgiving or not outcome.set_aside, outcome.set_aside
        self.stored[name] = formats.write_table(outcome.table).decode(), outcome.saved
        ledger = outcome.ledger
        self.records = {slot: text for slot, text in (self.records | ledger.written).items() if text}
        for log, line in ledger.log:
            self._logs[log].append(line)
        for chat, recap in ledger.recaps:
            self._recaps[chat].append(recap)
        for chat, person, figure, how, value in ledger.counts:
            had = self._figures[chat].get(f"{person}:{figure}", 0)
            now = value if how == "set" else had + value if how == "add" else max(had, value)
            self._figures[chat][f"{person}:{figure}"] = now
        for outgoing in ledger.posts:
            self._deliver(name, outgoing)
        return ledger.passed_on

    def _deliver(self, table, outgoing):
        to = outgoing.to
        if to.platform in self.down:
            self._held.append((table, outgoing))
            return
        self.heard.append(Heard(to.platform, to.group, to.user, outgoing.popup, outgoing.post))
        if outgoing.clock:
            self._delivered[table][to.id] = outgoing.clock, self.now


def seated(*users, game="blackjack banter=off", room=None, start=True):
    """A room whose first user opened `game` in the chat "group"."""
    room = room or Room()
    room.say(users[0], f"!new {game}")
    for user in users:
        room.say(user, "!join")
    if start and room.table_of().match.status == "lobby":
        room.say(users[0], "!start")
    return room


def mover(room, chat="group"):
    return room.prompt(chat).post.prompt.users[0]


def refusal(room, user, text, **more):
    """The one answer to a command that must change nothing."""
    before = dict(room.stored), dict(room.records)
    (answer,) = room.say(user, text, **more)
    assert answer.post.aside
    assert ({name: room.stored[name] for name in before[0]}, room.records) == before
    return answer.text


def play_out(room, seed=1):
    """Everyone presses buttons at random, wherever they are asked, until the game is over."""
    chance = random.Random(seed)
    for _ in range(5000):
        last = next(h for h in reversed(room.heard) if h.post.prompt or h.post.status == "over")
        if last.post.status == "over":
            return room
        user = last.post.prompt.users[0]
        room.press(user, chance.choice(last.post.buttons), chat=last.chat, platform=last.platform)
    raise AssertionError("the game does not end")
