"""Pictures and files."""

import asyncio
import io
import mimetypes

import structlog
from PIL import Image

from cardtable.chat import File, Picture
from cardtable_adapters import pictures
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Trouble, checked

log = structlog.get_logger()

# The post's text waits for the upload.
_PATIENCE = 10


async def picture_message(server: Homeserver, picture: Picture, *, encrypt: bool) -> Json | None:
    png = await pictures.draw(picture)
    if png is None:
        return None
    width, height = Image.open(io.BytesIO(png)).size
    name = "table.png" if picture.seats else "cards.png"
    return await _uploaded(server, "m.image", name, png, {"w": width, "h": height}, encrypt)


async def file_message(server: Homeserver, file: File, *, encrypt: bool) -> Json | None:
    return await _uploaded(server, "m.file", file.name, file.text.encode(), {}, encrypt)


async def _uploaded(
    server: Homeserver, msgtype: str, name: str, data: bytes, info: Json, encrypt: bool
) -> Json | None:
    """The message that shows `data`, or None if the homeserver would not take it."""
    mimetype = mimetypes.guess_type(name)[0] or "text/plain"
    try:
        async with asyncio.timeout(_PATIENCE):
            upload = server.nio.upload(io.BytesIO(data), mimetype, encrypt=encrypt, filesize=len(data))
            response, keys = await checked(upload)
    except (Trouble, TimeoutError) as trouble:
        log.warning("could not upload to Matrix", kind=msgtype, reason=str(trouble) or "timed out")
        return None
    place = {"file": keys | {"url": response.content_uri}} if encrypt else {"url": response.content_uri}
    info = info | {"mimetype": mimetype, "size": len(data)}
    return {"msgtype": msgtype, "body": name, "info": info, "m.mentions": {}, **place}
