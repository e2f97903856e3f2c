"""The routes, and the checks and headers that all of them share."""

from functools import partial
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from cardtable_adapters.web.assets import serve_asset
from cardtable_adapters.web.entrance import Entrance
from cardtable_adapters.web.hub import Hub
from cardtable_adapters.web.limits import LARGEST_FRAME
from cardtable_adapters.web.settings import WebSettings
from cardtable_adapters.web.site import Refused, Site
from cardtable_adapters.web.sockets import serve_socket


def make_app(site: Site, hub: Hub) -> web.Application:
    headers = _security_headers(site.settings)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        acts = request.method == "POST" or request.path == "/socket"
        try:
            if acts and not site.settings.is_own_origin(request.headers.get("Origin", ""), request.host):
                raise Refused("origin")
            return await handler(request)
        except Refused as refusal:
            return web.json_response({"refused": refusal.reason}, status=refusal.status)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)
        response.headers.setdefault("Cache-Control", "no-store")

    entrance = Entrance(site)
    app = web.Application(middlewares=[guard], client_max_size=LARGEST_FRAME)
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", serve_asset),
            web.get("/client/{path:.+}", serve_asset),
            web.get("/welcome", entrance.welcome),
            web.post("/guest", entrance.name_guest),
            web.post("/forget", entrance.forget_guest),
            web.post("/tables", entrance.open_table),
            web.post("/link", entrance.redeem_link),
            web.post("/telegram", entrance.launch_mini_app),
            web.get("/socket", partial(serve_socket, site, hub)),
        ]
    )
    return app


def _security_headers(settings: WebSettings) -> dict[str, str]:
    # Safari before 15.4 does not take 'self' to cover a WebSocket.
    socket = f"{'wss' if settings.is_secure else 'ws'}://{urlsplit(settings.url).netloc}"
    policy = [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        f"connect-src 'self' {socket if settings.web_url else ''}".rstrip(),
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
        "frame-ancestors " + ("https://web.telegram.org" if settings.telegram_token else "'none'"),
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Referrer-Policy": "strict-origin",
        "X-Content-Type-Options": "nosniff",
        "Server": "cardtable",
    }
