"""A proxy on loopback in front of a test's Synapse, which can change an answer or hold it back."""

import json
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy:
    """`rewrite(path, status, answer)` returns the status and JSON to pass on, or None for no change."""

    def __init__(self, synapse, rewrite=lambda path, status, answer: None):
        self.rewrite = rewrite
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def forward(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                with suppress(OSError), closing(HTTPConnection("127.0.0.1", synapse.port)) as connection:
                    connection.request(self.command, self.path, body, dict(self.headers))
                    response = connection.getresponse()
                    data = response.read()
                    answer = json.loads(data) if data.startswith(b"{") else {}
                    status, answer = proxy.rewrite(self.path, response.status, answer) or (
                        response.status,
                        answer,
                    )
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.end_headers()
                    self.wfile.write(json.dumps(answer).encode())

            do_GET = do_PUT = do_POST = do_DELETE = forward

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
