"""The fault run's players in a browser. Like the page, each sends its last command again on a new socket."""

import time
from contextlib import suppress
from itertools import count

import aiohttp

from cardtable.store.pages import Address
from tests.support.web import Socket

#: Stacks so deep that it never ends.
GAME = "holdem stack=1000000 blinds=1/2 level=100 clock=14d"


class GuestTable:
    """`moves` holds each seat and command, by its turn. `setbacks` are turns that a page saw taken back."""

    def __init__(self, site, chance):
        sockets = site.guests_table(GAME, "Ann", "Bob")
        self.id = Address.read(sockets[0].address).table
        self.moves, self.setbacks = {}, []
        self._guests = [_Guest(site, socket) for socket in sockets]
        self._chance = chance

    @property
    def at_rest(self):
        return all(guest.turn > max(self.moves, default=0) for guest in self._guests)

    def tend(self, playing):
        """Returns how many moves it made."""
        before = len(self.moves)
        for seat, guest in enumerate(self._guests):
            for frame in guest.new_frames():
                if "table" not in frame:
                    continue
                table, offers = frame["table"], (frame.get("you") or {}).get("offers")
                if table["turn"] < guest.turn:
                    self.setbacks.append(table["turn"])
                guest.turn = table["turn"]
                if offers and playing and guest.turn not in self.moves:
                    commands = [each["command"] for each in offers]
                    command = self._chance.choice(
                        [each for each in commands if each in ("call", "check", "fold")]
                    )
                    self.moves[guest.turn] = seat, command
                    guest.send(command, table)
        return len(self.moves) - before

    def close(self):
        for guest in self._guests:
            guest.socket.close()


class _Guest:
    def __init__(self, site, socket):
        self.site, self.socket, self.turn = site, socket, 0
        self._numbers, self._last, self._act_at = count(100), None, 0.0
        del socket.frames[: max(at for at, frame in enumerate(socket.frames) if "table" in frame)]

    def new_frames(self):
        frames = [self.socket.frames.pop(0) for _ in range(len(self.socket.frames))]
        self.socket.raw.clear()
        if time.monotonic() > self._act_at:
            self._act_at = time.monotonic() + 0.5
            self._reconnect() if self.socket.ended else self._write({"type": "ping"})
        return frames

    def send(self, command, table):
        self._last = {"type": "command", "id": next(self._numbers), "text": command}
        self._last |= {"turn": table["turn"], "game": table["tag"]}
        self._write(self._last)

    def _reconnect(self):
        with suppress(aiohttp.ClientError, OSError):
            self.socket = Socket(self.site, self.socket.address, self.socket.cookie, tab=self.socket.tab)
            if self._last:
                self._write(self._last)

    def _write(self, frame):
        with suppress(aiohttp.ClientError, OSError):
            self.socket.write(frame)
