"""Many tables of players on real processes, which are killed at random while they play."""

import json
import math
import os
import random
import selectors
import signal
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from redis import RedisError

from cardtable.store.database import Unavailable
from tests.support.fault_guests import GuestTable
from tests.support.web import Site

PLATFORMS = ("north", "south")
GAMES = (
    "blackjack quick banter=off stack=20",
    "pokermon quick stack=400",
    "holdem quick stack=400 rebuys=0",
    "omaha quick stack=400 rebuys=0",
    "holdem cash",
)
FAULTS = ("worker", "worker", "frozen", "frozen", "adapter", "adapter", "web", "web", "redis", "failover")
GUEST_TABLES = 8
COMINGS_AND_GOINGS = ("!leave", "!join", "!join 300", "!rebuy 50", "!rebuy 120")
WORKERS = 4
#: A run goes on until each of the games has been played to its end so many times.
FEWEST_ENDS = 3
#: Seconds without a word from any table, after which the run is given up.
PATIENCE = 90


def game_of(chat):
    return GAMES[int(chat.partition("-")[2]) % len(GAMES)]


def is_cash(chat):
    return "cash" in game_of(chat)


@dataclass
class Evidence:
    """All that the players saw. `posts` are in the order of arrival, repeats too."""

    sent: dict = field(default_factory=dict)
    acked: dict = field(default_factory=lambda: defaultdict(list))
    posts: list = field(default_factory=list)
    kills: dict = field(default_factory=lambda: defaultdict(int))
    sent_twice: int = 0
    guest_tables: list = field(default_factory=list)


class PipeClient:
    """One `pipe` adapter. Like a platform, it offers a message again until it is acknowledged."""

    def __init__(self, run, platform):
        self.run, self.platform = run, platform
        self.unacked = {}
        self.start()

    def start(self):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self.process = self.run.stack.start(
            "adapter", "pipe", settings={"pipe_name": self.platform}, **streams
        )
        self.unread, self.unwritten = b"", b"".join(self.unacked.values())
        os.set_blocking(self.process.child.stdin.fileno(), False)
        self.run.selector.register(self.process.child.stdout, selectors.EVENT_READ, self)

    def kill(self):
        self.process.kill()
        while self.read():
            pass
        self.run.selector.unregister(self.process.child.stdout)
        self.process.child.stdin.close()
        self.process.child.stdout.close()

    def send(self, message, times):
        self.unacked[message["id"]] = line = json.dumps(message).encode() + b"\n"
        self.unwritten += line * times

    def flush(self):
        self.unwritten = self.unwritten[self.process.child.stdin.write(self.unwritten) or 0 :]

    def read(self):
        data = self.process.child.stdout.read(1 << 16)
        *lines, self.unread = (self.unread + data).split(b"\n")
        for line in map(json.loads, lines):
            if "ack" not in line:
                self.run.hear(self, line)
            elif self.unacked.pop(line["ack"], None):
                evidence = self.run.evidence
                evidence.acked[evidence.sent[line["ack"]]["chat"]].append(line["ack"])
        return bool(data)


class FaultRun:
    """A chat is named `platform-number`, and its three players `chat/seat`."""

    def __init__(self, stack, tables, seed=1, daring=0.6):
        """`daring` is the chance of a random button instead of the first. The more, the shorter the games."""
        self.stack, self.daring = stack, daring
        self.evidence = Evidence()
        self.selector = selectors.DefaultSelector()
        self.chance = random.Random(seed)
        self.site = Site(stack)
        self.workers = [self.site.worker, *(stack.start("worker") for _ in range(WORKERS - 1))]
        self.evidence.guest_tables = [GuestTable(self.site, self.chance) for _ in range(GUEST_TABLES)]
        self.pipes = {platform: PipeClient(self, platform) for platform in PLATFORMS}
        self.chats = [f"{PLATFORMS[number // len(GAMES) % 2]}-{number}" for number in range(tables)]
        self.playing = True
        self.moves = 0
        self._ids = count()
        self._ends = dict.fromkeys(GAMES, 0)
        self._heard, self._awaited, self._answered = set(), set(), {}
        self._heard_at = time.monotonic()
        self._frozen = []

    def run(self, moves, kills, seconds=math.inf):
        """Spreads the faults over the moves, until those or the time run out. Then every answer comes in."""
        for chat in self.chats:
            self._open(chat)
        victims = []
        while len(victims) < kills:
            victims += self.chance.sample(FAULTS, len(FAULTS))
        total, until = len(victims), time.monotonic() + seconds
        while time.monotonic() < until and (
            victims or self.moves < moves or min(self._ends.values()) < FEWEST_ENDS
        ):
            self._turn()
            if victims and self.moves >= moves * (total - len(victims) + 1) / (total + 1):
                self._inject(victims.pop())
        self.playing = False
        while self._awaited or self._frozen or not self._at_rest():
            self._turn()
        for pipe in self.pipes.values():
            pipe.kill()
        for table in self.evidence.guest_tables:
            table.close()
        return self.evidence

    def hear(self, pipe, post):
        self.evidence.posts.append(post | {"platform": pipe.platform})
        self._heard_at = time.monotonic()
        chat = post["chat"]
        if post["id"] in self._heard or chat is None:
            return
        self._heard.add(post["id"])
        self._awaited.discard(post["reply_to"])
        cause = self.evidence.sent.get(post["reply_to"], {}).get("text", "")
        if post["status"] == "over" and not post["aside"]:
            self._ends[game_of(chat)] += 1
            self._send(chat, 0, "!proof")
            if self.playing:
                self._open(chat)
        elif post["prompt"] and self.playing:
            question = post["prompt"]["turn"], post["prompt"]["users"][0]
            if cause.startswith("!ask") or self._answered.get(chat) != question:
                self._answered[chat] = question
                self._answer(chat, post)
        elif post["status"] == "playing" and is_cash(chat) and not post["aside"] and self.playing:
            self._refill(chat, cause)

    def _answer(self, chat, post):
        commands = [button["command"] for button in post["buttons"] if button["command"] != "!ask"]
        command = self.chance.choice(commands) if self.chance.random() < self.daring else commands[0]
        # A typed move has no turn, so that nothing but its id keeps it from being played twice.
        pressed = {"turn": post["prompt"]["turn"]} if self.chance.random() < 0.5 or is_cash(chat) else {}
        self._send(chat, int(post["prompt"]["users"][0][-1]), command, **pressed)
        self.moves += not command.startswith("!ask")
        if self.chance.random() < 0.1:
            self._send(chat, 1, "!history")
        if is_cash(chat) and (luck := self.chance.random()) < 0.3:
            text = "!end" if luck < 0.02 else self.chance.choice(COMINGS_AND_GOINGS)
            self._send(chat, self.chance.randrange(3), text, admin=True)

    def _refill(self, chat, cause):
        """A cash table waits for players with chips."""
        if cause not in ("!join", "!rebuy 200"):
            for seat in range(3):
                for text in ("!join", "!rebuy 200"):
                    self._send(chat, seat, text)

    def _open(self, chat):
        number = int(chat.partition("-")[2])
        self._send(chat, 0, f"!new {game_of(chat)} clock=14d")
        for seat in range(2 if is_cash(chat) else 3):
            self._send(chat, seat, "!join")
        if number % 3 == 0 and not is_cash(chat):
            self._send(chat, 0, "!addbot")
        self._send(chat, 0, "!start")
        if is_cash(chat):
            self._send(chat, 2, "!join 250")

    def _send(self, chat, seat, text, **more):
        message = {"id": f"m{next(self._ids)}", "chat": chat, "user": f"{chat}/{seat}", "text": text} | more
        self.evidence.sent[message["id"]] = message
        self._awaited.add(message["id"])
        twice = self.chance.random() < 0.2
        self.evidence.sent_twice += twice
        self.pipes[chat.partition("-")[0]].send(message, 1 + twice)

    def _turn(self):
        assert time.monotonic() < self._heard_at + PATIENCE, (
            f"all tables are stuck, awaiting {len(self._awaited)}"
        )
        for pipe in self.pipes.values():
            pipe.flush()
        for key, _ in self.selector.select(0.05):
            assert key.data.read(), f"an adapter stopped by itself: {key.data.process.log}"
        self.moves += sum(table.tend(self.playing) for table in self.evidence.guest_tables)
        while self._frozen and self._frozen[0][0] < time.monotonic():
            self._frozen.pop(0)[1].signal(signal.SIGCONT)

    def _inject(self, victim):
        self.evidence.kills[victim] += 1
        if (faults := sum(self.evidence.kills.values())) % 20 == 0:
            print(f"{time.strftime('%X')} {self.moves:,} moves, {faults} faults", flush=True)
        if victim in ("redis", "failover"):
            self.stack.redis.wait_until_whole(self._turn)
            if victim == "redis":
                self.stack.redis.restart_primary()
            else:
                self.stack.redis.fail_over(freeze=self.evidence.kills[victim] % 4 == 0, meanwhile=self._turn)
        elif victim == "web":
            self.site.web.kill()
            self.site.web = self.stack.start_adapter("web")
        elif victim == "adapter":
            pipe = self.pipes[self.chance.choice(PLATFORMS)]
            pipe.kill()
            pipe.start()
        else:
            number = self._catch_a_worker()
            if victim == "frozen":
                self._frozen.append((time.monotonic() + 3, self.workers[number]))
            else:
                self.workers[number].kill()
                self.workers[number] = self.stack.start("worker")

    def _catch_a_worker(self):
        """Stops one, if it can while that one has tables in hand: their leases then stand still."""
        frozen = [worker for _, worker in self._frozen]
        awake = [number for number, worker in enumerate(self.workers) if worker not in frozen] or [0]
        for tries_left in reversed(range(20)):
            number = self.chance.choice(awake)
            self.workers[number].signal(signal.SIGSTOP)
            held = self._leases()
            for _ in range(3):
                self._turn()
            if not tries_left or held & self._leases():
                break
            self.workers[number].signal(signal.SIGCONT)
        return number

    def _leases(self):
        with suppress(RedisError):
            return set(self.stack.database.redis.zrange("ct:leases", 0, -1, withscores=True))
        return set()

    def _at_rest(self):
        if any(pipe.unacked for pipe in self.pipes.values()):
            return False
        with suppress(Unavailable):
            gateways = (self.stack.gateway(platform) for platform in PLATFORMS)
            return all(each.at_rest for each in self.evidence.guest_tables) and all(
                g.settled() for g in gateways
            )
        return False
