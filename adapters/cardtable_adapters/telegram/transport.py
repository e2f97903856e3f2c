"""Carries the library's requests over aiohttp, which costs a fraction of the CPU that httpx does."""

from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

# Telegram may hold any call for 8 seconds.
_PATIENCE = 15.0
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Transport(BaseRequest):
    """It also tells Telegram's own refusals from a proxy's, which the library maps by status alone."""

    _session: aiohttp.ClientSession

    def __init__(self, api_url: str) -> None:
        self._address = urlsplit(api_url)
        #: Until then, a 404 means that the address is wrong. Afterwards it is an outage.
        self.has_logged_in = False

    @property
    def read_timeout(self) -> float:
        return _PATIENCE

    async def initialize(self) -> None:
        proxies = {} if proxy_bypass(self._address.netloc) else getproxies()
        secure = self._address.scheme == "https"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=256, ssl=httpx.create_ssl_context() if secure else True),
            proxy=proxies.get(self._address.scheme) or proxies.get("all"),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else _PATIENCE
        body = _body(request_data)
        try:
            async with self._session.request(
                method,
                url,
                data=body,
                headers=_FORM if isinstance(body, bytes) else None,
                timeout=aiohttp.ClientTimeout(total=seconds),
                allow_redirects=False,
            ) as response:
                status, reply = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from None
        if status != 200 and not self._is_telegrams(status, reply):
            raise NetworkError(f"HTTP status {status}")
        return status, reply

    def _is_telegrams(self, status: int, reply: bytes) -> bool:
        if status == 404:
            return not self.has_logged_in
        return b'"error_code"' in reply and (status != 403 or b'"Forbidden: ' in reply)


def _body(request: RequestData | None) -> bytes | aiohttp.FormData:
    if request is None or not request.contains_files:
        # The standard library would encode it in Python, byte by byte.
        return URL.build(query=request.json_parameters if request else None).raw_query_string.encode()
    form = aiohttp.FormData(request.json_parameters)
    for field, (name, content, kind) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form
