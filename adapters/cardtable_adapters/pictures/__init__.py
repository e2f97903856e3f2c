"""Draws the pictures that games describe."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import structlog

from cardtable.chat import Picture
from cardtable.chat.languages import is_right_to_left
from cardtable_adapters.pictures import lettering
from cardtable_adapters.pictures.legend import with_legend
from cardtable_adapters.pictures.table import png

__all__ = ["draw", "with_legend"]

log = structlog.get_logger()

# A thread of its own, so that a rush of showdowns cannot take the threads that talk to Redis.
_drawing_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


async def draw(picture: Picture) -> bytes | None:
    """A PNG, or None if drawing fails. The post's text says the same, so send it either way."""
    if is_right_to_left(picture.language) and not lettering.SHAPES_TEXT:
        return None
    try:
        return await asyncio.get_running_loop().run_in_executor(_drawing_thread, png, picture)
    except Exception as error:
        # The error's message or traceback might quote a private card.
        log.warning("could not draw a picture", error=type(error).__name__)
        return None
