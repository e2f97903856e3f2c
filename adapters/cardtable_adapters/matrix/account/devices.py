"""Other people's devices, looked up when they are first needed and again after each change."""

import math
import time
from collections import Counter
from collections.abc import Collection, Iterable

from cardtable_adapters.matrix.homeserver import Homeserver, checked

# Asking sooner about someone whose homeserver is down would slow every post to their rooms.
_ASK_AGAIN_AFTER = 300


class Devices:
    def __init__(self, server: Homeserver) -> None:
        self._nio = server.nio
        self._changes: Counter[str] = Counter()
        self._known: dict[str, tuple[int, float]] = {}

    def changed(self, users: Iterable[str]) -> None:
        self._changes.update(users)

    async def of(self, users: Collection[str]) -> set[tuple[str, str]]:
        """Each user and device id that can read encrypted messages."""
        # Counted before asking, so that a change during the request is not missed.
        if unknown := {user: self._changes[user] for user in users if not self._is_known(user)}:
            self._nio.olm.users_for_key_query = set(unknown)
            answered = (await checked(self._nio.keys_query())).device_keys
            for user, changes in unknown.items():
                until = math.inf if user in answered else time.monotonic() + _ASK_AGAIN_AFTER
                self._known[user] = (changes, until)
        store = self._nio.device_store
        return {(user, device.id) for user in users for device in store.active_user_devices(user)}

    def _is_known(self, user: str) -> bool:
        changes, until = self._known.get(user, (-1, 0))
        return changes == self._changes[user] and time.monotonic() < until
