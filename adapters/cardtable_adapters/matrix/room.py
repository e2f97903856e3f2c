"""What the bot knows of a room.

nio's own room keeps the power of a demoted admin, and does not know a room's creators.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardtable_adapters.matrix.homeserver import Json

# From version 12 on, a creator outranks every power level.
_OLD_VERSIONS = {str(version) for version in range(1, 12)}


@dataclass(frozen=True, slots=True)
class Upgrade:
    """`by` is the user who made it, whose homeserver is sure to know the new room."""

    new_room: str
    by: str
    at: float


class Tap(NamedTuple):
    """A player's reaction, whose own event is `id`, to the bot's event `on`."""

    id: str
    on: str
    user: str
    key: str


@dataclass(slots=True)
class Room:
    """`members` has the display name of everyone who has joined or is invited.

    `last_arrival` is when the newest of them came, and `members_as_of` when any of them last changed.
    `taps` are the recent ones.
    """

    id: str
    members: dict[str, str] = field(default_factory=dict)
    encrypted: bool = False
    creator: str = ""
    upgrade: Upgrade | None = None
    name: str = ""
    #: That of the bot's last post there.
    language: str = "en"
    last_arrival: int = 0
    members_as_of: int = 0
    taps: deque[Tap] = field(default_factory=lambda: deque(maxlen=100))
    _creation: Json = field(default_factory=dict)
    _levels: Json | None = None

    def apply(self, event: Json) -> None:
        content = event["content"]
        match event["type"], event.get("state_key"):
            case "m.room.member", str(user) if content.get("membership") in ("join", "invite"):
                self.members_as_of = max(self.members_as_of, event["origin_server_ts"])
                if user not in self.members:
                    self.last_arrival = self.members_as_of
                name = content.get("displayname")
                self.members[user] = name if isinstance(name, str) else ""
            case "m.room.member", str(user):
                self.members.pop(user, None)
            case "m.room.name", "":
                self.name = name if isinstance(name := content.get("name"), str) else ""
            case "m.room.encryption", "":
                self.encrypted = True
            case "m.room.create", "":
                self.creator, self._creation = event["sender"], content
            case "m.room.power_levels", "":
                self._levels = content
            case "m.room.tombstone", "":
                new = content.get("replacement_room")
                sound = isinstance(new, str) and new.startswith("!") and new != self.id
                at = event["origin_server_ts"] / 1000
                self.upgrade = Upgrade(new, event["sender"], at) if sound else None

    @property
    def is_space(self) -> bool:
        return self._creation.get("type") == "m.space"

    def succeeds(self, room_id: str) -> bool:
        predecessor = self._creation.get("predecessor")
        return isinstance(predecessor, dict) and predecessor.get("room_id") == room_id

    def name_of(self, user: str) -> str:
        return self.members.get(user) or user[1:].partition(":")[0]

    def is_admin(self, user: str) -> bool:
        """Whoever may remove people from the room may also run its table."""
        return self._may(user, "kick")

    def is_moderator(self, user: str) -> bool:
        """Whether they may remove other people's events."""
        return self._may(user, "redact")

    def _may(self, user: str, action: str) -> bool:
        creators_rule = self._creation.get("room_version", "1") not in _OLD_VERSIONS
        if creators_rule and user in (self.creator, *self._creation.get("additional_creators", ())):
            return True
        if self._levels is None:
            return user == self.creator
        level = self._levels.get("users", {}).get(user, self._levels.get("users_default"))
        return _level(level, 0) >= _level(self._levels.get(action), 50)


def _level(value: Any, default: int) -> int:
    # Old room versions allow a level to be a string.
    try:
        return int(value)
    except (TypeError, ValueError):
        return default
