"""Messages in and posts out. Beside the gateway, this is all that an adapter sees of the core."""

from cardtable.chat.cleaning import clean
from cardtable.chat.messages import LONGEST_MESSAGE, Mention, Message
from cardtable.chat.plain import merge, plain_text
from cardtable.chat.posts import (
    Batch,
    Button,
    File,
    Line,
    Live,
    Picture,
    PictureRow,
    PictureSeat,
    Post,
    Recipient,
    Span,
    Turn,
)
from cardtable.plugin.scene import Gauge

__all__ = [
    "LONGEST_MESSAGE", "Batch", "Button", "File", "Gauge", "Line", "Live", "Mention", "Message", "Picture",
    "PictureRow", "PictureSeat", "Post", "Recipient", "Span", "Turn", "clean", "merge", "plain_text",
]  # fmt: skip
