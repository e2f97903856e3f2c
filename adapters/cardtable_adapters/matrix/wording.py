"""The few things that the adapter says for itself."""

from cardtable_adapters.wording import Wording

WORDING = Wording(__package__)


def words(key: str, language: str = "en", /, **facts: str) -> str:
    """Plain text, which may name the room for a player's cards."""
    return WORDING.text(key, language, room=WORDING.text("room_name", language), **facts)
