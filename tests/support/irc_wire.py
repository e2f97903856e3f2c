"""A relay between the bot and a test server, whose connections can be reset or left hanging."""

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
                sink.sendall(data)
            if source not in self._hanging:
                sink.shutdown(socket.SHUT_WR)
