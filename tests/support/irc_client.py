"""A person's IRC client, on a bare socket so that it shares nothing with the adapter."""

import base64
import itertools
import re
import socket
import threading
from contextlib import suppress
from typing import NamedTuple

from tests.support.processes import wait_for

BOT = "cardtable"


class Heard(NamedTuple):
    nick: str
    command: str
    params: list


class IrcClient:
    """`public` and `private` are what the bot has said so far. A call returns once the server has done it."""

    def __init__(self, port, nick, *, user=None, login=None):
        self.nick = nick
        self.channel = None
        self.heard = []
        self._read = {"public": 0, "private": 0}
        self._tokens = itertools.count()
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()
        if login:
            self._send("CAP REQ sasl")
        self._send(f"NICK {nick}", f"USER {user or re.sub('[^a-z]', 'x', nick.lower())[:9]} 0 * :Player")
        if login:
            self._send("AUTHENTICATE PLAIN")
            self._await("AUTHENTICATE")
            self._send("AUTHENTICATE " + base64.b64encode("\0".join(("", *login)).encode()).decode())
            self._await("903")
            self._send("CAP END")
        self._await("001")

    @property
    def public(self):
        return self.said_to(self.channel)

    @property
    def private(self):
        return [line.params[1] for line in self._from_bot() if line.params[0][0] != "#"]

    def said_to(self, channel):
        """As it looks, with no zero-width spaces."""
        said = [line.params[1] for line in self._from_bot() if line.params[0].lower() == channel.lower()]
        return [text.replace("\u200b", "") for text in said]

    @property
    def highlights(self):
        """The bot's lines in the channel at which a client would alert this person."""
        said = [line.params[1] for line in self._from_bot() if line.params[0][0] == "#"]
        return [text for text in said if self.nick.lower() in text.lower()]

    def hear(self, pattern=""):
        """The bot's next line in the channel that matches, after the one that was last returned."""
        return self._next("public", pattern)

    def hear_private(self, pattern=""):
        return self._next("private", pattern)

    def say(self, text):
        self.do(f"PRIVMSG {self.channel} :{text}")

    def whisper(self, text):
        self.do(f"PRIVMSG {BOT} :{text}")

    def join(self, channel):
        self.channel = channel
        self.do(f"JOIN {channel}")

    def rename(self, nick):
        assert "NICK" in [line.command for line in self.do(f"NICK {nick}")], f"{nick} is taken"
        self.nick = nick

    def ask_nickserv(self, text):
        start = len(self.heard)
        self._send(f"PRIVMSG NickServ :{text}")
        self._await("900", start)

    def is_on(self, nick):
        return any(line.command == "303" and line.params[-1].strip() for line in self.do(f"ISON {nick}"))

    def members(self):
        names = [line.params[-1] for line in self.do(f"NAMES {self.channel}") if line.command == "353"]
        return sorted(name.lstrip("@+") for name in " ".join(names).split())

    def wait_for_bot(self):
        wait_for(lambda: BOT in self.members(), "the bot to join")

    def do(self, *lines):
        """Sends raw lines, and returns what came back before the server was done with them."""
        start, token = len(self.heard), f"t{next(self._tokens)}"
        self._send(*lines, f"PING {token}")
        wait_for(lambda: any(line.params[-1:] == [token] for line in self.heard[start:]), "the server")
        return self.heard[start:]

    def quit(self):
        with suppress(OSError):
            self._send("QUIT")
        self._reader.join(30)
        self.close()

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _from_bot(self):
        return [line for line in self.heard if line.command == "PRIVMSG" and line.nick.startswith(BOT[:8])]

    def _next(self, where, pattern):
        def found():
            for place, text in list(enumerate(getattr(self, where)))[self._read[where] :]:
                if re.search(pattern, text):
                    self._read[where] = place + 1
                    return text
            return None

        try:
            return wait_for(found, f"{self.nick} to hear {pattern!r}")
        except AssertionError as error:
            error.add_note("\n".join(getattr(self, where)[-10:]))
            raise

    def _await(self, command, start=0):
        wait_for(
            lambda: any(line.command == command for line in self.heard[start:]), f"{command} for {self.nick}"
        )

    def _send(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode(errors="surrogateescape"))

    def _listen(self):
        with suppress(OSError), self._socket.makefile("rb") as lines:
            for raw in lines:
                text = raw.decode(errors="replace").rstrip("\r\n")
                source, text = text[1:].split(" ", 1) if text.startswith(":") else ("", text)
                words, colon, last = text.partition(" :")
                command, *params = words.split() + ([last] if colon else [])
                if command == "PING":
                    self._send(f"PONG :{params[-1]}")
                self.heard.append(Heard(source.partition("!")[0], command, params))
