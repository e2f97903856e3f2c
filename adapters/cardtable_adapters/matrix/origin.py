"""A message's id, which comes back as `reply_to` and says where an answer belongs."""

from typing import NamedTuple, Self


class Origin(NamedTuple):
    room_id: str
    event_id: str
    tap: bool = False

    @classmethod
    def of(cls, message_id: str | None) -> Self | None:
        """None for an id from elsewhere, such as from a linked chat on another platform."""
        match (message_id or "").split(" "):
            case ["said" | "tapped" as how, room_id, event_id]:
                return cls(room_id, event_id, how == "tapped")
        return None

    @property
    def message_id(self) -> str:
        return f"{'tapped' if self.tap else 'said'} {self.room_id} {self.event_id}"
