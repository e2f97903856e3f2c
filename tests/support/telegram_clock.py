"""The time that the adapter paces itself by and the fake Bot API counts floods by."""

import asyncio
import threading

from cardtable_adapters.telegram.rate_limit import Clock


class SimulatedClock(Clock):
    """A sleep moves it forward at once, unless it is `held`: then only the test moves it."""

    def __init__(self):
        self.held = False
        self._now = 0.0
        self._sleepers = []
        self._lock = threading.Lock()

    def now(self):
        return self._now

    async def sleep_until(self, moment):
        sleeper = (moment, asyncio.get_running_loop(), asyncio.Event())
        with self._lock:
            self._sleepers.append(sleeper)
        self.advance_to(self._now if self.held else moment)
        try:
            await sleeper[2].wait()
        finally:
            with self._lock:
                self._sleepers.remove(sleeper)

    @property
    def next_alarm(self):
        """When the first sleeper wakes, or None."""
        with self._lock:
            return min((moment for moment, _, _ in self._sleepers if moment > self._now), default=None)

    def advance(self, seconds):
        self.advance_to(self._now + seconds)

    def advance_to(self, moment):
        with self._lock:
            self._now = max(self._now, moment)
            for alarm, loop, woken in self._sleepers:
                if alarm <= self._now:
                    loop.call_soon_threadsafe(woken.set)

    def release(self):
        self.held = False
        while (alarm := self.next_alarm) is not None:
            self.advance_to(alarm)
