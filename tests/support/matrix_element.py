"""People whose app is matrix-js-sdk, which is Element's engine. They share one Node process."""

import fcntl
import json
import shutil
import subprocess
import time
from pathlib import Path

from tests.support.matrix_client import Member, Seen
from tests.support.processes import Process, need
from tests.support.side_env import CHECKOUT

_SOURCE = Path(__file__).with_name("matrix_js")


def _installed_app():
    """The app in `.venv-matrix-js`, where its packages are installed once for each lock file."""
    need(shutil.which("node") and shutil.which("npm"), "Node.js 20 or later, with npm")
    home = CHECKOUT / ".venv-matrix-js"
    built_for, wanted = home / "built-for.txt", (_SOURCE / "package-lock.json").read_text()
    home.mkdir(exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.copytree(_SOURCE, home, dirs_exist_ok=True)
        if not built_for.exists() or built_for.read_text() != wanted:
            install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            done = subprocess.run(install, cwd=home, capture_output=True, text=True)
            need(not done.returncode, f"matrix-js-sdk, which npm could not: {done.stderr[-300:]}")
            built_for.write_text(wanted)
    return home / "app.mjs"


class ElementApps:
    def __init__(self, log_path):
        # Optimising the crypto engine's WebAssembly would cost more than a test gains by it.
        argv = ["node", "--liftoff-only", _installed_app()]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "encoding": "utf-8"}
        self._process = Process(argv, log_path=log_path, **pipes)

    def close(self):
        self._process.kill()

    def call(self, *call):
        child = self._process.child
        print(json.dumps(call), file=child.stdin, flush=True)
        line = child.stdout.readline()
        assert line, self._process.log[-2000:]
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["result"]


class ElementUser(Member):
    """`notified` has the ids of the events that the app alerted them to."""

    def __init__(self, account, apps):
        super().__init__(account)
        self._apps, self.notified = apps, set()
        apps.call("logIn", self.id, account.server.url, account.device_id, account.token)

    def look(self, wait=0):
        time.sleep(min(wait, 0.1))
        screen = self._apps.call("look", self.id)
        self.seen = [Seen(**each) for each in screen["seen"]]
        self.unreadable, self.notified = screen["unreadable"], set(screen["notified"])

    def vote(self, poll, label):
        return self._apps.call("vote", self.id, poll.room, poll.id, label)

    def _send(self, room, kind, content):
        return self._apps.call("send", self.id, room, kind, content)
