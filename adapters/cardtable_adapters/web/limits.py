"""What one visitor may ask of the server. docs/web.md states each figure."""

from aiohttp import web

#: Bytes in a frame or a request from a browser.
LARGEST_FRAME = 8192
#: Frames from one socket in ten seconds.
MOST_FRAMES = 200
#: Frames that may wait for a slow socket before it is dropped.
MOST_WAITING = 64
#: For each web process. Watchers are counted by their IP address.
SOCKETS_FOR_A_PERSON = 8
SOCKETS_FOR_AN_ADDRESS = 60
#: In an hour, from one IP address.
NEW_GUESTS = 60
NEW_TABLES = 30


def client_address(request: web.BaseRequest, proxies: int) -> str:
    """Only the entries that our own proxies added to `X-Forwarded-For` are believed."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    if proxies and len(forwarded) >= proxies and forwarded[-proxies].strip():
        return forwarded[-proxies].strip()
    return request.remote or ""
