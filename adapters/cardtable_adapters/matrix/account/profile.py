"""The bot's avatar."""

import io
from importlib.resources import files

import structlog

from cardtable_adapters.matrix.homeserver import Homeserver, Refused, checked

log = structlog.get_logger()


async def ensure_avatar(server: Homeserver) -> None:
    """Gives an avatar to an account that has none."""
    try:
        if (await server.ask("GET", "profile", server.me)).get("avatar_url"):
            return
        png = (files(__package__) / "avatar.png").read_bytes()
        response, _ = await checked(server.nio.upload(io.BytesIO(png), "image/png", filesize=len(png)))
        await server.ask("PUT", "profile", server.me, "avatar_url", body={"avatar_url": response.content_uri})
    except Refused as refusal:
        log.warning("could not set the bot's Matrix avatar", reason=str(refusal))
