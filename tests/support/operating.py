"""What an operator does from outside: reads the docs, asks over HTTP, and looks at processes and logs."""

import http.client
import json
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.pipes import Pipe
from tests.support.processes import Process, free_port, wait_for
from tests.support.stack import CARDTABLE, clean_env

ROOT = Path(__file__).parents[2]
CARD = re.compile("[♠♥♦♣]")


def steps(page, heading):
    """The shell blocks of a page, from a heading to the next one."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    section = re.split(r"\n#+ ", text.split(f"# {heading}\n")[1])[0]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


def get(port, path):
    """The status and the body, or (None, "") if nothing listens."""
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        link.request("GET", path)
        answer = link.getresponse()
        return answer.status, answer.read().decode()
    except ConnectionError:
        return None, ""
    finally:
        link.close()


def wait_until_ready(port):
    wait_for(lambda: get(port, "/readyz") == (200, "ready\n"), "/readyz", 90)


def events(process, event):
    lines = (json.loads(line) for line in process.log.splitlines(keepends=True) if line.endswith("}\n"))
    return [line for line in lines if line["event"] == event]


def is_alive(pid):
    """An orphan that has exited may wait a while to be reaped."""
    try:
        os.kill(pid, 0)
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


class Machine:
    """A folder with no Redis URL set, in which `cardtable` runs in a process group of its own."""

    def __init__(self, folder):
        self.folder, self.data_dir, self.port = folder, folder / "data", free_port()
        self.env = clean_env(data_dir=self.data_dir, bot_delay=0, command_limit=0, metrics_port=self.port)
        self.processes = []

    def run(self, argv, env=None, **popen):
        log_path = self.folder / f"{len(self.processes)}.log"
        place = {"cwd": self.folder, "start_new_session": True}
        self.processes.append(Process(argv, log_path=log_path, env=env or self.env, **place | popen))
        return self.processes[-1]

    def start(self, *words, settings=None, **popen):
        more = {f"CARDTABLE_{name.upper()}": str(value) for name, value in (settings or {}).items()}
        return self.run([*CARDTABLE, *words], self.env | more, **popen)

    def serve(self, *words, **settings):
        """`cardtable serve` with the pipe adapter, and that pipe."""
        return Pipe(_Serving(self, words), **settings)

    def close(self):
        for process in reversed(self.processes):
            if process.running:
                with suppress(ProcessLookupError):
                    os.killpg(process.child.pid, signal.SIGCONT)
                    os.killpg(process.child.pid, signal.SIGTERM)
                process.wait()


class _Serving:
    def __init__(self, machine, words):
        self._machine, self._words = machine, words

    def start(self, _, name, **more):
        return self._machine.start("serve", "--adapter", name, *self._words, **more)


def children(serve):
    """The latest process id of each, by name."""
    return {line["child"]: line["pid"] for line in events(serve, "started a child")}


def ctrl_c(process):
    """A terminal sends it to the whole group."""
    os.killpg(process.child.pid, signal.SIGINT)
