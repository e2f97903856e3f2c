"""The adapter that docs/plugins.md prints is run as a plug-in, exactly as it stands there."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path

from cardtable.store.admin.vitals import read_vitals
from tests.support.plug_ins import write_plug_in
from tests.support.processes import free_port, wait_for

PAGE = Path(__file__).parents[2] / "docs" / "plugins.md"


class Guest:
    def __init__(self, name, connection):
        self.connection, self.heard = connection, ""
        self._lines = connection.makefile(encoding="utf-8")
        self.say(name)

    def say(self, text):
        self.connection.sendall(f"{text}\n".encode())

    def hear(self, pattern):
        for line in self._lines:
            self.heard += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"no {pattern!r} in {self.heard!r}")


def test_two_guests_play_through_it_and_see_only_their_own_cards(stack):
    source = re.search(r"### A whole adapter.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    write_plug_in(stack, "cardtable.adapters", "lounge", "Lounge", source)
    write_plug_in(stack, "cardtable.adapters", "needy", "Needy", "import a_missing_library")
    port = free_port()
    serve = stack.start("serve", "--workers", "1", settings={"lounge_port": port, "metrics_port": 0})
    with ExitStack() as cleanup:
        cleanup.callback(serve.stop)
        wait_for(lambda: read_vitals(stack.database).is_up("lounge"), "the lounge", timeout=60)
        guests = {
            name: Guest(name, cleanup.enter_context(socket.create_connection(("127.0.0.1", port), 60)))
            for name in ("Ann", "Bob")
        }
        ann, bob = guests.values()
        ann.say("!new blackjack\n!join")
        ann.hear("Ann joins")
        bob.say("!join\n!start")
        for guest in guests.values():
            guest.hear("your cards")
        bob.say("!leave")
        ann.hear("Final places: 1. Ann")
    assert ann.heard.count("your cards") == 1
    assert "The needy adapter failed to load: ModuleNotFoundError" in serve.log
