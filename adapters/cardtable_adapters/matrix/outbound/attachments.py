"""Pictures and files."""

import asyncio
import io
import mimetypes

import structlog
from PIL import Image

from cardtable.chat import File, Picture
from cardtable_adapters import pictures
from cardtable_adapters.matrix.homeserver import Homeserver, Json, Refused, RequestFailed, checked
from cardtable_adapters.matrix.outbound.events import EventWriter, Target
from cardtable_adapters.matrix.outbound.formatting import without_room_mention
from cardtable_adapters.matrix.wording import WORDING

log = structlog.get_logger()

# The post's text waits for the upload.
_TIMEOUT = 10


async def send_picture(
    events: EventWriter, to: Target, picture: Picture, transaction: str, *, quiet: bool
) -> str:
    """The picture's event id, or nothing if it could not be sent: the text beside it says the same."""
    content = await picture_message(events.server, picture, encrypt=to.room.encrypted)
    if content is None:
        return ""
    try:
        if quiet:
            return await events.send_quietly(to, content, transaction)
        return await events.send(to, content, transaction, optional=True)
    except Refused:
        return ""


async def edit_into_picture(
    events: EventWriter,
    to: Target,
    event_id: str,
    picture: Picture,
    transaction: str,
    caption: Json | None = None,
) -> bool:
    """Returns whether it could. `caption` is a message whose text takes the place of the description."""
    content = await picture_message(events.server, picture, encrypt=to.room.encrypted)
    if content is None:
        return False
    try:
        captioned = content | (caption or {}) | {"msgtype": content["msgtype"]}
        await events.edit(to, event_id, captioned, transaction, optional=True)
    except Refused:
        return False
    return True


async def picture_message(server: Homeserver, picture: Picture, *, encrypt: bool) -> Json | None:
    png = await pictures.draw(picture)
    if png is None:
        return None
    width, height = Image.open(io.BytesIO(png)).size
    name = "table.png" if picture.seats else "cards.png"
    message = await _uploaded(server, "m.image", name, png, {"w": width, "h": height}, encrypt)
    return message and message | {"filename": name, "body": description(picture)}


def description(picture: Picture) -> str:
    """For screen readers, and for apps that do not load pictures."""
    key = "picture.chart" if picture.rows else "picture.table" if picture.seats else "picture.hand"
    face_up = " ".join(card for card in picture.cards if card != "?")
    details = [part for part in (picture.title, face_up, picture.caption) if part]
    return without_room_mention(WORDING.text(key, picture.language, details=details))


async def file_message(server: Homeserver, file: File, *, encrypt: bool) -> Json | None:
    return await _uploaded(server, "m.file", file.name, file.text.encode(), {}, encrypt)


async def _uploaded(
    server: Homeserver, msgtype: str, name: str, data: bytes, info: Json, encrypt: bool
) -> Json | None:
    """The message that shows `data`, or None if the homeserver would not take it."""
    mimetype = mimetypes.guess_type(name)[0] or "text/plain"
    try:
        async with asyncio.timeout(_TIMEOUT):
            upload = server.nio.upload(io.BytesIO(data), mimetype, encrypt=encrypt, filesize=len(data))
            response, keys = await checked(upload)
    except (RequestFailed, TimeoutError) as failure:
        log.warning("could not upload to Matrix", kind=msgtype, reason=str(failure) or "timed out")
        return None
    place = {"file": keys | {"url": response.content_uri}} if encrypt else {"url": response.content_uri}
    info = info | {"mimetype": mimetype, "size": len(data)}
    return {"msgtype": msgtype, "body": name, "info": info, "m.mentions": {}, **place}
