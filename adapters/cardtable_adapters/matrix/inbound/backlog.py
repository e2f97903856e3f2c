"""Messages that wait for their keys, which may come in a later sync than they did."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardtable_adapters.matrix.homeserver import Json

KEY_WAIT = 10.0


class _Waiting(NamedTuple):
    room_id: str
    event: Json
    since: str
    deadline: float


class Backlog:
    """A message holds up its sender's later ones in that room, and nobody else's."""

    def __init__(self, decrypt: Callable[[str, Json], Json | None]) -> None:
        self._decrypt = decrypt
        self._waiting: list[_Waiting] = []

    @property
    def since(self) -> str | None:
        """The sync position from which a restart would get all that still waits."""
        return self._waiting[0].since if self._waiting else None

    def add(self, room_id: str, event: Json, since: str) -> None:
        self._waiting.append(_Waiting(room_id, event, since, time.monotonic() + KEY_WAIT))

    def release(self, *, patient: bool) -> Iterator[tuple[str, Json]]:
        """Each room and event that is ready. One that was given up on is still `m.room.encrypted`."""
        waiting, self._waiting = self._waiting, []
        held: set[tuple[str, str]] = set()
        for entry in waiting:
            room_id, event = entry.room_id, entry.event
            author = (room_id, event["sender"])
            opened = self._decrypt(room_id, event) if event["type"] == "m.room.encrypted" else event
            if author in held or (opened is None and patient and time.monotonic() < entry.deadline):
                held.add(author)
                self._waiting.append(entry)
            else:
                yield room_id, opened or event
