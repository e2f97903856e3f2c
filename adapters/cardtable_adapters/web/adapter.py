"""Serves the page. Workers send its frames themselves, so this adapter has no posts to deliver."""

import asyncio
import resource
import socket
import sys
from contextlib import suppress
from typing import Self
from urllib.parse import quote

from aiohttp import web

from cardtable.chat import Batch
from cardtable.store.pages import WEB, PageStore
from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.service import Service
from cardtable_adapters.settings import BadSetting
from cardtable_adapters.web.app import make_app
from cardtable_adapters.web.hub import Hub
from cardtable_adapters.web.settings import WebSettings
from cardtable_adapters.web.site import Site


class WebAdapter(Adapter):
    platform = WEB
    needs = ("web_port",)
    shared = True

    def __init__(self, settings: WebSettings, opening: str = "") -> None:
        """`opening` is a game and its options, which the printed address starts against the computer."""
        self._settings = settings
        self._opening = opening

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        settings = WebSettings.read()
        if settings.web_port is None:
            raise BadSetting("CARDTABLE_WEB_PORT is not set")
        return cls(settings)

    @classmethod
    def for_one_player(cls, opening: str) -> Self:
        """For `cardtable play --web`: on this machine only, and on any free port unless one is set."""
        settings = WebSettings.read()
        own = {"web_host": "127.0.0.1", "web_url": "", "web_guests": True, "web_proxies": 0}
        return cls(
            settings.model_copy(update={**own, "web_port": settings.web_port or _free_port()}), opening
        )

    async def listen(self, service: Service) -> None:
        allow_many_files()
        site = Site(self._settings, service, PageStore(service.gateway))
        hub = Hub(site)
        # No access log: it would hold players' IP addresses.
        runner = web.AppRunner(make_app(site, hub), access_log=None, shutdown_timeout=1)
        await runner.setup()
        await self._bind(runner)
        relaying = asyncio.create_task(hub.run())
        try:
            await hub.listening.wait()
            await service.connected()
            fragment = f"#play={quote(self._opening)}" if self._opening else ""
            print(f"Play at {self._settings.url}/{fragment}", file=sys.stderr, flush=True)
            await relaying
        finally:
            relaying.cancel()
            hub.drop_all()
            await runner.cleanup()

    async def send(self, batch: Batch) -> None:
        """A post for guests, such as a farewell to an unlinked chat, has nowhere to go."""

    async def check_login(self) -> str:
        settings = self._settings
        listening = f"listens on {settings.web_host}:{settings.web_port}, and is reached at {settings.url}"
        if settings.telegram_token and not settings.is_secure:
            return f"{listening} (Telegram opens a Mini App only from an https CARDTABLE_WEB_URL)"
        return listening

    async def _bind(self, runner: web.AppRunner) -> None:
        """Any number of processes may share the port."""
        host, port = self._settings.web_host, self._settings.web_port
        try:
            await web.TCPSite(runner, host, port, reuse_port=True, backlog=1024).start()
        except OSError as error:
            raise Fatal(
                f"Cannot listen on {host}:{port}: {error.strerror}."
                " Change CARDTABLE_WEB_PORT or CARDTABLE_WEB_HOST"
            ) from None


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def allow_many_files() -> None:
    """Each socket is a file, and the usual allowance is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
