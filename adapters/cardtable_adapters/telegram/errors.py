"""What Telegram's refusals mean. It tells them apart only by their words."""

from datetime import timedelta

from telegram.error import BadRequest, Forbidden, RetryAfter

from cardtable_adapters.adapter import Muted

_MUTED_FOR = 10
_GONE = ("chat not found", "thread not found", "topic_deleted", "peer_id_invalid", "chat was deactivated")
_MUTED = (
    "rights to send text", "rights to send a message", "need administrator rights",
    "topic_closed", "chat_write_forbidden", "chat_restricted",
)  # fmt: skip
_LOST = ("to edit not found", "can't be edited", "message_id_invalid", "in the message to edit")


class NoRightToPost(Muted, BadRequest):
    """The bot is muted, or its topic is closed."""

    def __init__(self, refusal: BadRequest) -> None:
        super().__init__(_MUTED_FOR)
        self.message = refusal.message


def seconds_asked(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def chat_is_gone(error: Exception) -> bool:
    return isinstance(error, Forbidden) or _says(error, _GONE)


def bot_is_muted(error: Exception) -> bool:
    return _says(error, _MUTED)


def message_is_lost(error: Exception) -> bool:
    """It was deleted, or can no longer be edited."""
    return _says(error, _LOST)


def nothing_changed(error: Exception) -> bool:
    return _says(error, ("not modified",))


def _says(error: Exception, signs: tuple[str, ...]) -> bool:
    return isinstance(error, BadRequest) and any(sign in error.message.lower() for sign in signs)
