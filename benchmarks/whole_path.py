"""What a move costs from command to delivery, beside boardgame.io.

    .venv/bin/python -m benchmarks.whole_path

It needs Linux, Node.js and npm. Only the servers' processor time counts, and not the players'.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from statistics import median

from tests.support.processes import Process
from tests.support.stack import Stack

TABLES = 200
#: Stacks so deep that no game ends.
GAMES = ("blackjack stack=100000 banter=off", "pokermon stack=100000")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}


def cpu_seconds(process):
    fields = Path(f"/proc/{process.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Cardtable:
    """The pipe adapter, one worker, and Redis with every write on its disk."""

    def __init__(self, stack, games):
        self.redis = stack.database.redis
        self.pipe = stack.start("adapter", "pipe", **PIPES)
        self.servers = {"adapter": self.pipe, "worker": stack.start_worker(), "redis": stack.redis.process}
        self._ids, self._chance, self._prompts = count(), random.Random(1), {}
        for chat in map(str, range(TABLES)):
            self._open(chat, games[int(chat) % len(games)])

    def play(self, moves):
        """Returns how many were made."""
        before = int(self.redis.hget("ct:counts", "moves") or 0)
        for chat in self._prompts:
            self._answer(chat)
        for answered in range(moves):
            chat = self._next_prompt()
            if answered + TABLES < moves:
                self._answer(chat)
        return int(self.redis.hget("ct:counts", "moves")) - before

    def _open(self, chat, game):
        for seat, text in [(0, f"!new {game} clock=14d"), (0, "!join"), (1, "!join"), (0, "!start")]:
            self._send(chat, f"{chat}/{seat}", text)
        self._next_prompt()

    def _answer(self, chat):
        """Mostly checks or calls, and otherwise takes any move but a fold or an all-in."""
        post = self._prompts[chat]
        commands = [each["command"] for each in post["buttons"]]
        modest = [each for each in commands if not each.startswith(("!ask", "!fold", "!allin"))] or commands
        command = (
            modest[0] if len(commands) > 2 and self._chance.random() < 0.75 else self._chance.choice(modest)
        )
        self._send(chat, post["prompt"]["users"][0], command, turn=post["prompt"]["turn"])

    def _send(self, chat, user, text, **more):
        message = {"id": str(next(self._ids)), "chat": chat, "user": user, "name": user, "text": text} | more
        self.pipe.child.stdin.write(json.dumps(message).encode() + b"\n")
        self.pipe.child.stdin.flush()

    def _next_prompt(self):
        for post in map(json.loads, self.pipe.child.stdout):
            if post.get("chat") and post["prompt"]:
                self._prompts[post["chat"]] = post
                return post["chat"]
            assert not (post.get("chat") and post["status"] == "over"), "a game has ended"
        raise AssertionError(self.pipe.log)


class BoardgameIo:
    def __init__(self, folder, cleanup):
        shutil.copytree(Path(__file__).with_name("boardgame_io"), folder)
        subprocess.run(
            ["npm", "install", "--silent", "--no-audit", "--ignore-scripts"], cwd=folder, check=True
        )

        def node(*words):
            env = os.environ | {"NODE_ENV": "production"}
            process = Process(["node", *words], log_path=folder / "log", env=env, cwd=folder, **PIPES)
            cleanup.callback(process.kill)
            return process

        self.servers = {"node": (server := node("server.js"))}
        self._players = node("players.js", int(server.child.stdout.readline()), TABLES)

    def play(self, moves):
        self._players.child.stdin.write(b"%d\n" % moves)
        self._players.child.stdin.flush()
        assert self._players.child.stdout.readline() == b"played\n", self._players.log
        return moves


def milliseconds_a_move(side, moves):
    before = {name: cpu_seconds(process) for name, process in side.servers.items()}
    made = side.play(moves)
    return {
        name: (cpu_seconds(process) - before[name]) * 1000 / made for name, process in side.servers.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--moves", type=int, default=4000, help="in each round")
    parser.add_argument("--game", action="append", help=f"as after `new`. By default {' and '.join(GAMES)}")
    options = parser.parse_args()
    with ExitStack() as cleanup:
        # The system's temporary folder may be in memory, where a write to disk would cost nothing.
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        ours = Cardtable(cleanup.enter_context(Stack(folder)), options.game or GAMES)
        sides = ours, BoardgameIo(folder / "boardgame_io", cleanup)
        # The first round warms both up, and is left out.
        _, *rounds = (
            [milliseconds_a_move(side, options.moves) for side in sides] for _ in range(options.rounds + 1)
        )
    for name in ours.servers:
        print(f"{name:<13} {median(mine[name] for mine, _ in rounds):.2f} ms")
    print(f"{'whole path':<13} {median(sum(mine.values()) for mine, _ in rounds):.2f} ms")
    print(f"{'boardgame.io':<13} {median(theirs['node'] for _, theirs in rounds):.2f} ms")
    ratios = [sum(mine.values()) / theirs["node"] for mine, theirs in rounds]
    print(f"{'ratio':<13} {median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f} (target: 4)")


if __name__ == "__main__":
    main()
