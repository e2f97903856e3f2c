"""A message's id, which comes back as `reply_to` and says where an answer belongs."""

from typing import NamedTuple, Self


class Origin(NamedTuple):
    room_id: str
    event_id: str
    tapped_by: str = ""

    @classmethod
    def of(cls, message_id: str | None) -> Self | None:
        """None for an id from elsewhere, such as from a linked chat on another platform."""
        match (message_id or "").split(" ", 2):
            case [room_id, event_id, *tapper] if room_id.startswith("!"):
                return cls(room_id, event_id, *tapper)
        return None

    @property
    def message_id(self) -> str:
        return " ".join(self).rstrip()
