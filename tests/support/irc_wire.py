"""A relay between the bot and a test server, whose connections can be reset or left hanging."""

import re
import socket
import struct
import threading
from contextlib import suppress


class Wire:
    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = port
        self._pairs = []
        self._hanging = set()
        #: The nicks for which it answers as a server with a limit on targets does.
        self.over_the_limit = set()
        self.url = f"irc://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def hang(self):
        """The present connections carry nothing more, and neither end is told."""
        self._hanging.update(end for pair in self._pairs for end in pair)

    def reset(self):
        self.hang()
        self.reset_hanging()

    def reset_hanging(self):
        for end in list(self._hanging):
            with suppress(OSError):
                end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                end.shutdown(socket.SHUT_RD)
            end.close()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.reset()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._pairs.append((near, far))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._hanging:
                sink.sendall(self._within_the_limit(data, source))
            if source not in self._hanging:
                sink.shutdown(socket.SHUT_WR)

    def _within_the_limit(self, data, source):
        for nick in list(self.over_the_limit):
            data, dropped = re.subn(rb"(?m)^PRIVMSG %b .*\n" % nick.encode(), b"", data)
            if dropped:
                source.sendall(b":irc.test 707 cardtable %b :Targets changing too fast\r\n" % nick.encode())
        return data
