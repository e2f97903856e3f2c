"""What every request handler needs."""

from dataclasses import dataclass

from aiohttp import web

from cardtable.store.pages import WEB, PageStore, Session
from cardtable_adapters.service import Service
from cardtable_adapters.web.limits import client_address
from cardtable_adapters.web.settings import WebSettings

#: A browser may be a guest at one table and a chat's player at another.
GUEST_COOKIE, PLAYER_COOKIE = "cardtable_guest", "cardtable_player"


class Refused(Exception):
    """`reason` ends a key in the page's wording, after `refused.`."""

    def __init__(self, reason: str, status: int = 403) -> None:
        super().__init__(reason)
        self.reason = reason
        self.status = status


@dataclass(frozen=True, slots=True)
class Site:
    settings: WebSettings
    service: Service
    store: PageStore

    @property
    def takes_guests(self) -> bool:
        return self.settings.web_guests and self.store.allows_guests

    def require_guests(self) -> None:
        if not self.takes_guests:
            raise Refused("no_guests")

    async def session(self, token: str | None) -> Session | None:
        found = await self.service.call(self.store.session, token) if token else None
        return None if found and found.person.platform == WEB and not self.takes_guests else found

    def client(self, request: web.BaseRequest) -> str:
        return client_address(request, self.settings.web_proxies)
