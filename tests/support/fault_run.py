"""Many tables of players on real processes, which are killed at random while they play."""

import json
import os
import random
import selectors
import signal
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

PLATFORMS = ("north", "south")
GAMES = ("blackjack quick banter=off stack=20", "pokermon quick stack=400")
WORKERS = 4
#: Seconds without a word from any table, after which the run is given up.
PATIENCE = 90


@dataclass
class Evidence:
    """All that the players saw. `posts` are in the order of arrival, repeats too."""

    sent: dict = field(default_factory=dict)
    acked: dict = field(default_factory=lambda: defaultdict(list))
    posts: list = field(default_factory=list)
    kills: dict = field(default_factory=lambda: defaultdict(int))
    sent_twice: int = 0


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

    def __init__(self, stack, tables, seed=1):
        self.stack = stack
        self.evidence = Evidence()
        self.selector = selectors.DefaultSelector()
        self.chance = random.Random(seed)
        self.pipes = {platform: PipeClient(self, platform) for platform in PLATFORMS}
        self.workers = [stack.start("worker") for _ in range(WORKERS)]
        self.chats = [f"{PLATFORMS[number // 2 % 2]}-{number}" for number in range(tables)]
        self.playing = True
        self.moves = 0
        self._ids = count()
        self._heard, self._awaited, self._answered = set(), set(), {}
        self._heard_at = time.monotonic()
        self._frozen = []

    def run(self, moves, kills):
        """Spreads the kills evenly over the moves, and at last lets every answer come in."""
        for chat in self.chats:
            self._open(chat)
        victims = []
        while len(victims) < kills:
            victims += self.chance.sample(["worker", "worker", "adapter", "redis", "frozen"], 5)
        total = len(victims)
        while victims or self.moves < moves:
            self._turn()
            if victims and self.moves >= moves * (total - len(victims) + 1) / (total + 1):
                self._inject(victims.pop())
        self.playing = False
        while self._awaited or self._frozen or not self._at_rest():
            self._turn()
        for pipe in self.pipes.values():
            pipe.kill()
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
            self._send(chat, 0, "!proof")
            if self.playing:
                self._open(chat)
        elif post["prompt"] and self.playing:
            question = post["prompt"]["turn"], post["prompt"]["users"][0]
            if cause.startswith("!ask") or self._answered.get(chat) != question:
                self._answered[chat] = question
                self._answer(chat, post)

    def _answer(self, chat, post):
        commands = [button["command"] for button in post["buttons"] if button["command"] != "!ask"]
        command = commands[0] if self.chance.random() < 0.4 else self.chance.choice(commands)
        # A typed move has no turn, so that nothing but its id keeps it from being played twice.
        pressed = {"turn": post["prompt"]["turn"]} if self.chance.random() < 0.5 else {}
        self._send(chat, int(post["prompt"]["users"][0][-1]), command, **pressed)
        self.moves += not command.startswith("!ask")
        if self.chance.random() < 0.1:
            self._send(chat, 1, "!history")

    def _open(self, chat):
        number = int(chat.partition("-")[2])
        self._send(chat, 0, f"!new {GAMES[number % 2]} clock=14d")
        for seat in range(3):
            self._send(chat, seat, "!join")
        if number % 3 == 0:
            self._send(chat, 0, "!addbot")
        self._send(chat, 0, "!start")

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
        while self._frozen and self._frozen[0][0] < time.monotonic():
            self._frozen.pop(0)[1].signal(signal.SIGCONT)

    def _inject(self, victim):
        self.evidence.kills[victim] += 1
        if victim == "redis":
            self.stack.redis.kill()
            self.stack.redis.start()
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
        redis, frozen = self.stack.database.redis, [worker for _, worker in self._frozen]
        awake = [number for number, worker in enumerate(self.workers) if worker not in frozen] or [0]
        for tries_left in reversed(range(20)):
            number = self.chance.choice(awake)
            self.workers[number].signal(signal.SIGSTOP)
            held = set(redis.zrange("ct:leases", 0, -1, withscores=True))
            for _ in range(3):
                self._turn()
            if not tries_left or held & set(redis.zrange("ct:leases", 0, -1, withscores=True)):
                break
            self.workers[number].signal(signal.SIGCONT)
        return number

    def _at_rest(self):
        gateways = (self.stack.gateway(platform) for platform in PLATFORMS)
        return not any(pipe.unacked for pipe in self.pipes.values()) and all(g.settled() for g in gateways)
