"""A `pipe` adapter process, seen from the program at its other end."""

import json
import subprocess
import threading
from itertools import count

from tests.support.processes import wait_for

_ids = count(1)


class Pipe:
    """`lines` holds all that it wrote, across restarts."""

    def __init__(self, stack, **settings):
        self._stack, self._settings = stack, settings
        self.lines = []
        self.start()

    def start(self):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = self._stack.start("adapter", "pipe", settings=self._settings, **streams)
        self._reader = threading.Thread(target=self._read, args=(self.process.child.stdout,), daemon=True)
        self._reader.start()

    def kill(self):
        self.process.kill()
        self._reader.join()

    def write(self, data):
        self.process.child.stdin.write(data)
        self.process.child.stdin.flush()

    def send(self, user, text, chat="c", **more):
        """Returns the message's id, without waiting."""
        message = {
            "id": f"m{next(_ids)}",
            "chat": chat,
            "user": user,
            "name": user.title(),
            "text": text,
        } | more
        self.write(json.dumps(message).encode() + b"\n")
        return message["id"]

    def store(self, user, text, chat="c", **more):
        """Returns the message's id, once it is acknowledged."""
        name = self.send(user, text, chat, **more)
        wait_for(lambda: {"ack": name} in self.lines, f"the ack of {text}", 60)
        return name

    def say(self, user, text, chat="c", **more):
        return self.answer_to(self.send(user, text, chat, **more), chat)

    def answer_to(self, name, chat="c"):
        return wait_for(lambda: self.answers_to(name, chat), f"the answer to {name}", 60)[0]

    def answers_to(self, name, chat="c"):
        return [post for post in self.posts(chat) if post["reply_to"] == name]

    def posts(self, chat="c"):
        """Each once, however often it was delivered."""
        return list({line["id"]: line for line in self.lines if line.get("chat", "") == chat}.values())

    def finish(self):
        self.process.child.stdin.close()
        status = self.process.wait(60)
        self._reader.join()
        return status

    def _read(self, output):
        with output:
            for line in output:
                if line.endswith(b"\n"):
                    self.lines.append(json.loads(line))


def deal(pipe, game="blackjack banter=off", users=("ann", "bob", "cy"), chat="c"):
    """Starts a game, and returns its first prompt."""
    pipe.send(users[0], f"!new {game}", chat)
    for user in users:
        pipe.send(user, "!join", chat)
    return pipe.say(users[0], "!start", chat)


def asked(post):
    return post["prompt"]["users"][0]
