"""The client's files, read from the package once and kept compressed."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@dataclass(frozen=True, slots=True)
class _Asset:
    body: bytes
    packed: bytes
    content_type: str
    etag: str


async def serve_asset(request: web.Request) -> web.Response:
    asset = _assets().get(request.match_info.get("path", "index.html"))
    if asset is None:
        raise web.HTTPNotFound
    headers = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if asset.etag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    body = asset.body
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = asset.packed, "gzip"
    return web.Response(body=body, content_type=asset.content_type, charset="utf-8", headers=headers)


@cache
def _assets() -> dict[str, _Asset]:
    return dict(_read(files("cardtable_adapters.web") / "client", ""))


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, _Asset]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif content_type := _TYPES.get(entry.name.rpartition(".")[2]):
            body = entry.read_bytes()
            etag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
            yield prefix + entry.name, _Asset(body, gzip.compress(body), content_type, etag)
