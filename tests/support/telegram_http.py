"""The fake Bot API's web server, on loopback."""

import json
import threading
from contextlib import suppress
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

_STRINGS = {"text", "caption", "parse_mode", "callback_query_id", "url", "language_code"}


class Server(ThreadingHTTPServer):
    """`answer(path, parameters, files)` gives a status and a body, or None to hang up."""

    request_queue_size = 128

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        answer = self.server.answer(self.path, *self._form(body)) if len(body) == length else None
        if answer is None:
            self.close_connection = True
            return
        status, reply = answer
        content = reply.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _form(self, body):
        kind, fields, files = self.headers.get("Content-Type", ""), {}, {}
        if kind.startswith("multipart/"):
            form = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            for part in form.iter_parts():
                name, content = (
                    part.get_param("name", header="content-disposition"),
                    part.get_payload(decode=True),
                )
                if part.get_filename():
                    files[name] = (part.get_filename(), content)
                else:
                    fields[name] = content.decode()
        else:
            fields = dict(parse_qsl(body.decode(), keep_blank_values=True))
        return {name: text if name in _STRINGS else json.loads(text) for name, text in fields.items()}, files

    def log_message(self, *_):
        pass
