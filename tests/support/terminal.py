"""Posts for the terminal to show, and a pseudo-terminal to show them on."""

import fcntl
import os
import re
import select
import struct
import termios

from cardtable.chat import Button, Line, Post, Span, Turn
from tests.support.processes import wait_for

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")


def line(text, kind="news"):
    return Line(kind, (Span("text", text),))


def news(text, **fields):
    return Post(text, (line(text),), **{"status": "playing"} | fields)


def your_turn(happened="Bob bets $10.", turn=7):
    return Post(
        f"turn {turn}",
        (line(happened), line("Ann, $10 to call.", "prompt"), line("call, fold or raise 20", "hint")),
        status="playing",
        prompt=Turn(turn, ("player",)),
        buttons=(
            Button("Call $10", "call", turn),
            Button("Fold", "fold", turn),
            Button("Raise to $20", "raise 20", turn),
            Button("All in $50", "ask allin", turn),
        ),
        extras=(Button("My cards", "cards"),),
    )


class PseudoTerminal:
    """`device` is the end for the program. `raw` is all that it has written there."""

    def __init__(self, columns=80):
        self._ours, self.device = os.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("HHHH", 30, columns, 0, 0))
        self._written = b""
        self._seen = 0

    def type(self, keys):
        os.write(self._ours, keys.encode())

    @property
    def raw(self):
        while select.select([self._ours], [], [], 0)[0]:
            self._written += os.read(self._ours, 65536)
        return self._written.decode(errors="replace")

    @property
    def text(self):
        return _ESCAPE.sub("", self.raw).replace("\r", "")

    @property
    def echoes(self):
        """False while a prompt has the terminal, and for good if a program forgets to give it back."""
        return bool(termios.tcgetattr(self.device)[3] & termios.ECHO)

    def expect(self, pattern):
        """Waits for `pattern`, after whatever was last expected."""
        wanted = re.compile(pattern)
        try:
            found = wait_for(lambda: wanted.search(self.text, self._seen), repr(pattern), timeout=60)
        except AssertionError as late:
            raise AssertionError(f"{late}, after:\n{self.text[-2000:]}") from None
        self._seen = found.end()
        return found

    def close(self):
        os.close(self._ours)
        os.close(self.device)
