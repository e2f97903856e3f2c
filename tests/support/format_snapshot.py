"""Saves a Redis with a game in each phase, for later releases to open.

    .venv/bin/python -m tests.support.format_snapshot tests/formats/NAME.json.gz

A release that changes a stored format adds a file, and keeps the earlier ones as they are.
"""

import gzip
import json
import random
import re
import sys
import tempfile
from pathlib import Path

from cardtable.chat import plain_text
from cardtable.games.blackjack import Blackjack
from cardtable.store.admin.intervention import send
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.manual_service import ManualService
from tests.support.stack import Stack

PEOPLE = ("ann", "bob", "cy")
#: By chat: the game, and words of the post at which it is left standing.
PHASES = {
    "first-bets": ("blackjack quick", "raises to"),
    "hits": ("blackjack quick", r"hits(?s:.*)hit or stand"),
    "last-bets": ("blackjack quick", r"stands(?s:.*)your bet"),
    "banter": ("blackjack banter=open", "anything to"),
    "eating": ("blackjack stack=10 banter=off", "who eats"),
    "blackjack-over": ("blackjack quick stack=20", "Final places"),
    "before-the-flop": ("pokermon jokers=on", "raises to"),
    "flop": ("pokermon quick", r"Flop(?s:.*)your move"),
    "turn": ("pokermon quick", r"Turn(?s:.*)your move"),
    "river": ("pokermon quick", r"River(?s:.*)your move"),
    "challenged": ("pokermon quick", "!refuse"),
    "orders": ("pokermon quick", r" orders (?s:.*)!auto"),
    "after-a-battle": ("pokermon quick", r"Damage scored(?s:.*)your move"),
    "pokermon-over": ("pokermon quick stack=400", "Final places"),
    "holdem": ("holdem quick ante=10", r"Flop(?s:.*)your move"),
    "holdem-rebuy": ("holdem quick stack=200", "!rebuy"),
    "holdem-over": ("holdem quick stack=200 rebuys=0", "Final places"),
    "omaha": ("omaha", r"Turn(?s:.*)your move"),
    "cash": ("holdem cash", r"Hand 3(?s:.*)your move"),
    "cash-waiting": ("omaha cash", "your move"),
    "away": ("holdem", "your move"),
    "rewound": ("holdem", "your move"),
    "seasons": ("blackjack quick stack=20", "Final places"),
    "slow": ("pokermon pace=slow", "your move"),
    "paused": ("pokermon", "your move"),
    "linked": ("blackjack", "your bet"),
}
LOBBIES = ("blackjack", "pokermon", "holdem", "omaha")
#: What is said afterwards: the chat, who, and the command.
LATER = [
    ("cash", "cy", "!leave"),
    ("cash", "dee", "!join 300"),
    ("cash", "ann", "!rebuy 40"),
    ("cash-waiting", "bob", "!leave"),
    ("cash-waiting", "cy", "!leave"),
    ("away", "cy", "!sitout"),
    ("away", "ann", "!host Bob"),
    ("seasons", "ann", "!season new Spring"),
    ("seasons", "dee", "!nextgame"),
    ("slow", "ann", "!language en"),
    ("paused", "ann", "!pause"),
]


class FrozenClockService(ManualService):
    """Its clock stands at `at`, so that no prompt runs out."""

    def __init__(self, stack, at, games=None):
        super().__init__(stack, games)
        self.at = at

    def submit(self, *message, **more):
        self.redis.incrby("ct:skew", self.at - self.database.now())
        return super().submit(*message, **more)


def ask(service, user, text, chat):
    """The posts that a message brings to its chat."""
    service.submit(user, text, chat)
    service.work()
    return [post for to, post in service.collect() if to.chat == chat]


def play_until(service, chat, post, words, seed=1):
    """Presses buttons at random. Returns None if the game ends before those words come."""
    chance = random.Random(seed)
    for _ in range(3000):
        if re.search(words, plain_text(post.lines)):
            return post
        if post.status == "over":
            return None
        button = post.buttons[0] if chance.random() < 0.4 else chance.choice(post.buttons)
        *_, post = ask(service, post.prompt.users[0], f"!{button.command}", chat)
    raise AssertionError(f"the game in {chat} does not end")


def survey(service, chat):
    """The cards, sums and moves that people are shown, without the words around them."""

    def facts(post):
        cards = [span.text for line in post.lines for span in line.spans if span.kind == "card"]
        moves = [button.command for button in post.buttons] if post.prompt else []
        asked = [post.prompt.number, *post.prompt.users] if post.prompt else []
        return [post.status, asked, moves, cards, re.findall(r"\d[\d,]*", plain_text(post.lines))]

    seen = {
        text: ask(service, f"ann@{chat}", text, chat)[0] for text in ("!status", "!history", "!top", "!team")
    }
    seen |= {name: ask(service, f"{name}@{chat}", "cards", None)[0] for name in PEOPLE}
    return {name: facts(post) for name, post in seen.items()}


def restore(database, saved):
    redis = database.connect(decode_responses=False)
    for key, commands in saved["keys"].items():
        for name, *arguments in commands:
            redis.execute_command(name, key, *(each.encode("utf-8", "surrogateescape") for each in arguments))


def _gather(service, chat, game):
    ask(service, f"ann@{chat}", f"!new {game}", chat)
    for name in PEOPLE:
        ask(service, f"{name}@{chat}", "!join", chat)


def _fill(service):
    for chat, (game, words) in PHASES.items():
        for seed in range(200):
            _gather(service, chat, game)
            if play_until(service, chat, ask(service, f"ann@{chat}", "!start", chat)[-1], words, seed):
                break
        else:
            raise AssertionError(f"no game reached {words!r}")
    for game in LOBBIES:
        _gather(service, f"{game}-lobby", game)
        for text in ("!addbot strong", "!luck clover"):
            ask(service, f"ann@{game}-lobby", text, f"{game}-lobby")
    for chat, name, text in LATER:
        service.submit(f"{name}@{chat}", text, chat, admin=True)
        service.work()
        service.collect()
    send(service.database, Chat.of_group("test", "rewound").id, Input("rewind"))
    _with_a_board(service)
    code = re.search(r"!link (\w+)", plain_text(ask(service, "ann@linked", "!link", "linked")[0].lines))[1]
    ask(service, "dee", f"!link {code}", "guest")
    ask(service, "ann@linked", "!link", "linked")
    for name in PEOPLE:
        ask(service, f"{name}@linked", "next fold", None)
    service.gateway.chat_moved("guest", "guest-moved")
    service.gateway.remember("note", "kept", "ann@flop")
    return [*PHASES, *(f"{game}-lobby" for game in LOBBIES)]


def _with_a_board(service):
    """On a platform that edits its messages, with a second table in the same chat."""
    service.gateway.edits = True
    _gather(service, "board", "blackjack pace=slow")
    for text in ("!start", "!new holdem"):
        ask(service, "ann@board", text, "board")
    service.gateway.edits = False


def _leave_work_unfinished(service):
    """A command that was set aside, a post that was not delivered and a command that was not played."""
    broken = Blackjack()
    broken.read_move = None
    mover = service.deal(chat="busy")
    faulty = FrozenClockService(service.stack, service.at, {"blackjack": broken})
    faulty.submit(mover, "!call", "busy", name="set-aside")
    faulty.work()
    service.submit(mover, "!raise 7", "busy", name="waiting")


def _commands(redis, key):
    def text(*parts):
        return [part.decode("utf-8", "surrogateescape") for part in parts]

    match redis.type(key):
        case b"hash":
            return [["HSET", *text(*pair)] for pair in redis.hgetall(key).items()]
        case b"list":
            return [["RPUSH", *text(*redis.lrange(key, 0, -1))]]
        case b"zset":
            return [
                ["ZADD", f"{at:.0f}", *text(name)] for name, at in redis.zrange(key, 0, -1, withscores=True)
            ]
        case _:
            return [["SET", *text(redis.get(key))]]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.database.redis.config_set("appendfsync", "no")
        service = FrozenClockService(stack, stack.database.now())
        seen = {chat: survey(service, chat) for chat in _fill(service)}
        _leave_work_unfinished(service)
        service.gateway.leave()
        redis = stack.database.connect(decode_responses=False)
        keys = {key.decode(): _commands(redis, key) for key in sorted(redis.keys("ct:*"))}
        saved = {"at": service.at, "seen": seen, "keys": keys}
    Path(sys.argv[1]).write_bytes(gzip.compress(json.dumps(saved, indent=0).encode(), mtime=0))
