"""Requests to the homeserver, with failures as exceptions."""

import json
import logging
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote, urlencode

from aiohttp import ClientError, ClientResponse, ClientSession, ClientTimeout
from nio import AsyncClient, AsyncClientConfig, ErrorResponse
from nio.store import SqliteStore

from cardtable.chat import clean

Json: TypeAlias = dict[str, Any]

_TIMEOUT = 30.0
_FETCH_TIMEOUT = ClientTimeout(total=10)
_LONGEST_REASON = 200
# Left to itself nio sleeps and retries inside a call, where nobody can merge posts or stop the clocks.
_CONFIG = AsyncClientConfig(store=SqliteStore, max_limit_exceeded=0, max_timeouts=0, request_timeout=_TIMEOUT)

# These libraries log tokens, keys and decrypted messages, and not only when debugging.
for _library in ("nio", "peewee"):
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)


class RequestFailed(Exception):
    """A request failed. The message is safe to log."""


class Refused(RequestFailed):
    """The homeserver, or a proxy before it, answered with an error."""

    def __init__(self, status: int, answer: Json, retry_after: str = "") -> None:
        self.status = status
        self.answer = answer
        self.code = str(answer.get("errcode") or "")
        self.reason = clean(str(answer.get("error") or ""), _LONGEST_REASON)
        milliseconds = answer.get("retry_after_ms")
        self.wait = milliseconds / 1000 if milliseconds else int(retry_after) if retry_after.isdigit() else 5
        super().__init__(f"HTTP {status} {self.code}".strip() + (f": {self.reason}" if self.reason else ""))

    @property
    def signed_out(self) -> bool:
        """Whether the token or its device is no more. An application service is told the latter."""
        return self.code.endswith(("M_UNKNOWN_TOKEN", "M_UNKNOWN_DEVICE"))

    @property
    def final(self) -> bool:
        """Whether the homeserver understood the request, and would say the same again."""
        return self.status in (400, 403, 404, 413) and bool(self.code)


class _Client(AsyncClient):  # type: ignore[misc]
    #: An application service's token is for many users, so each request must say who is acting.
    is_appservice = False

    async def send(self, method: str, path: str, *args: Any, **kwargs: Any) -> Any:
        if self.is_appservice:
            path += "&" if "?" in path else "?"
            path += urlencode({"user_id": self.user_id, "device_id": self.device_id})
        return await super().send(method, path, *args, **kwargs)


class Homeserver:
    def __init__(self, address: str, user: str) -> None:
        self.nio = _Client(address, user, config=replace(_CONFIG, encryption_enabled=False))

    @property
    def me(self) -> str:
        return str(self.nio.user_id)

    def act_as(self, user_id: str, device_id: str, token: str) -> None:
        self.nio.user_id, self.nio.device_id, self.nio.access_token = user_id, device_id, token

    def keep_keys(self, path: Path, pickle_key: str) -> None:
        """Opens the key store of the device that is logged in."""
        self.nio.store_path = str(path.parent)
        self.nio.config = replace(_CONFIG, store_name=path.name, pickle_key=pickle_key)
        self.nio.load_store()

    async def ask(
        self,
        method: str,
        *path: str,
        body: Json | None = None,
        query: Mapping[str, str | int] | None = None,
        timeout: float = _TIMEOUT,
    ) -> Json:
        """A request that nio lacks, or whose answer it would not hand over whole."""
        target = "/".join(["/_matrix/client/v3", *(quote(part, safe="") for part in path)])
        target += f"?{urlencode(query)}" if query else ""
        headers = {"Content-Type": "application/json"}
        if self.nio.access_token:
            headers["Authorization"] = f"Bearer {self.nio.access_token}"
        with _network():
            data = None if body is None else json.dumps(body)
            response = await self.nio.send(method, target, data, headers, timeout=timeout)
            answer = await _body(response)
        if response.status not in (200, 201) or response.content_type != "application/json":
            raise Refused(response.status, answer, response.headers.get("Retry-After", ""))
        return answer

    async def fetch(self, url: str) -> Json:
        """A public JSON file, or nothing if there is none. No token goes with the request."""
        with _network():
            async with ClientSession(timeout=_FETCH_TIMEOUT) as session, session.get(url) as response:
                return await _body(response) if response.status == 200 else {}

    async def close(self) -> None:
        await self.nio.close()
        if self.nio.store:
            self.nio.store.database.close()


def part(content: Json, name: str) -> Json:
    """An object inside another, where its sender may have put anything."""
    value = content.get(name)
    return value if isinstance(value, dict) else {}


async def checked(call: Awaitable[Any]) -> Any:
    """The result of one of nio's calls, which return their errors."""
    with _network():
        result = await call
    response = result[0] if isinstance(result, tuple) else result
    if isinstance(response, ErrorResponse):
        http = response.transport_response
        answer = {"errcode": response.status_code, "retry_after_ms": response.retry_after_ms}
        answer["error"] = response.message if response.status_code else ""
        raise Refused(http.status, answer, http.headers.get("Retry-After", ""))
    return result


async def _body(response: ClientResponse) -> Json:
    try:
        answer = json.loads(await response.read())
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except (ClientError, TimeoutError, UnicodeDecodeError) as error:
        # Some of aiohttp's messages quote the request.
        cause = getattr(error, "os_error", None) or getattr(error, "certificate_error", None)
        raise RequestFailed(str(cause or type(error).__name__)) from None
