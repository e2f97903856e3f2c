"""`/metrics`, `/healthz` and `/readyz`, over HTTP."""

import errno
import socket
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, TypeAlias

import structlog
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cardtable.store.admin.server import write_fault
from cardtable.store.admin.vitals import Vitals, read_vitals
from cardtable.store.database import Database, Unavailable
from cardtable.store.errors import EXPLANATIONS
from cardtable_adapters.settings import BadSetting
from cardtable_workers.metrics import registry_of
from cardtable_workers.settings import Settings

#: Says what keeps this process from doing its job, if anything does.
Hindrance: TypeAlias = Callable[[Vitals], str | None]

_TRY_EVERY = 1.0

log = structlog.get_logger()


def open_endpoints(settings: Settings, database: Database, hindrance: Hindrance) -> None:
    """Any process gives the whole installation's metrics, so one that finds the port taken stands by."""
    if not settings.metrics_port:
        return
    address = (settings.metrics_host, settings.metrics_port)

    def bind() -> _Server | None:
        try:
            return _Server(address, database, hindrance)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                return None
            name = "PORT" if error.errno == errno.EACCES else "HOST"
            raise BadSetting(f"CARDTABLE_METRICS_{name}: cannot listen there ({error.strerror})") from None

    def run(server: _Server | None) -> None:
        if server is None:
            log.debug("another process has the metrics port, so this one stands by", port=address[1])
        while server is None:
            time.sleep(_TRY_EVERY)
            server = bind()
        log.debug("serving metrics and health", host=address[0], port=address[1])
        while True:
            server.handle_request()

    threading.Thread(target=run, args=(bind(),), name="endpoints", daemon=True).start()


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, address: tuple[str, int], database: Database, hindrance: Hindrance) -> None:
        self.address_family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        super().__init__(address, _Request)
        self.registry = registry_of(database)
        self._database = database
        self._hindrance = hindrance

    def hindrance(self) -> str | None:
        try:
            fault = write_fault(self._database)
            if fault is None:
                return self._hindrance(read_vitals(self._database))
        except Unavailable as error:
            fault = error
        return f"Redis {EXPLANATIONS[fault.cause]}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.debug("an HTTP request failed")


class _Request(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        match self.path.partition("?")[0]:
            case "/metrics":
                self._answer(HTTPStatus.OK, generate_latest(self.server.registry), CONTENT_TYPE_LATEST)
            case "/healthz":
                self._answer(HTTPStatus.OK, b"alive\n")
            case "/readyz":
                fault = self.server.hindrance()
                status = HTTPStatus.SERVICE_UNAVAILABLE if fault else HTTPStatus.OK
                self._answer(status, f"{fault or 'ready'}\n".encode())
            case _:
                self._answer(HTTPStatus.NOT_FOUND, b"Try /metrics, /healthz or /readyz\n")

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """A scrape is no news."""

    def _answer(self, status: HTTPStatus, body: bytes, kind: str = "text/plain; charset=utf-8") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)
