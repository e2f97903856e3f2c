"""What the adapter keeps in memory for a while, and can do without."""

from typing import Generic, TypeVar

from cardtable_adapters.rate_limit import Clock

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """A mapping that forgets each entry `seconds` after it was put."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock = clock
        self._seconds = seconds
        self._entries: dict[Key, tuple[float, Value]] = {}
        self._swept_at = clock.now()

    def get(self, key: Key) -> Value | None:
        entry = self._entries.get(key)
        return entry[1] if entry and entry[0] > self._clock.now() else None

    def put(self, key: Key, value: Value) -> None:
        now = self._clock.now()
        if now - self._swept_at > self._seconds:
            self._entries = {name: entry for name, entry in self._entries.items() if entry[0] > now}
            self._swept_at = now
        self._entries[key] = now + self._seconds, value

    def changes(self, key: Key, value: Value) -> bool:
        """Puts the value unless it is there, and says whether it did."""
        if changed := self.get(key) != value:
            self.put(key, value)
        return changed

    def clear(self) -> None:
        self._entries.clear()
