"""A token bucket for a platform's flood limit, which serves its most urgent caller first."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakSet

from cardtable_adapters.priority import Priority, Urgency, urgency

# After this many seconds a caller ranks with the next priority, so that nobody waits for ever.
_PROMOTED_AFTER = 30.0


class Clock:
    """Tests put a simulated one in its place."""

    def now(self) -> float:
        return time.monotonic()

    async def sleep_until(self, moment: float) -> None:
        await asyncio.sleep(moment - self.now())


class _Caller(NamedTuple):
    urgency: Urgency
    since: float
    admitted: asyncio.Future[None]

    def rank(self) -> float:
        return self.since + self.urgency.priority * _PROMOTED_AFTER


class RateLimit:
    """Allows `burst` calls at once and then one every `interval` seconds, never less than `gap` apart.

    `burst` and `interval` may be changed at any time, and an `interval` of 0 is no limit. A caller that
    gives no priority has that of the batch which it is sending.
    """

    def __init__(self, interval: float, burst: int = 1, gap: float = 0, clock: Clock | None = None) -> None:
        self.interval = interval
        self.burst = burst
        self._gap = gap
        self.clock = clock or Clock()
        self._full_at = self._shut_until = float("-inf")
        self._callers: list[_Caller] = []
        self._in_use = False
        self._admitting: asyncio.Task[None] | None = None
        self._reserved: WeakSet[asyncio.Task[object]] = WeakSet()

    @property
    def waiting(self) -> int:
        """How many callers wait, or are in their turn."""
        return len(self._callers) + self._in_use

    @property
    def spare(self) -> int:
        """How many calls could go now, without making anyone wait."""
        now = self.clock.now()
        if self._callers or now < self.free_at:
            return 0
        owed = max(self._full_at - now, 0) / self.interval if self.interval else 0
        return int(self.burst - owed + 1e-9)

    @property
    def idle(self) -> bool:
        """Whether a new limit would behave just as this one."""
        return not self.waiting and self.clock.now() >= max(self._full_at, self._shut_until)

    @asynccontextmanager
    async def turn(self, priority: Priority | None = None) -> AsyncIterator[None]:
        """Surrounds one call, while no other runs. It counts from its end, when it has surely arrived."""
        await self._enter(priority)
        try:
            yield
        finally:
            self.spend()
            self._leave()

    async def take(self, priority: Priority | None = None) -> None:
        """Waits until one call may be made, and counts it."""
        if (task := asyncio.current_task()) and task in self._reserved:
            self._reserved.discard(task)
            return
        await self._enter(priority)
        self.spend()
        self._leave()

    async def reserve(self) -> None:
        """For `wait_to_send` under a limit that all chats share: this task's next `take` will not wait."""
        await self.take()
        if task := asyncio.current_task():
            self._reserved.add(task)

    def release(self) -> None:
        """Gives back this task's reservation, if it has made no call."""
        if (task := asyncio.current_task()) and task in self._reserved:
            self._reserved.discard(task)
            self._full_at -= self.interval
            self._admit_sooner()

    async def wait(self) -> None:
        """For `wait_to_send` under a chat's own limit: returns when a call could be made, and counts none."""
        while self.free_at > self.clock.now():
            await self.clock.sleep_until(self.free_at)

    def spend(self) -> None:
        """Counts a call that did not wait."""
        now = self.clock.now()
        self._full_at = max(self._full_at, now) + self.interval
        self._shut_until = max(self._shut_until, now + self._gap)

    def hold(self, seconds: float) -> None:
        """The platform asked for a pause. One call may follow it, and the burst must be earned again."""
        self._shut_until = max(self._shut_until, self.clock.now() + seconds)
        self._full_at = self._shut_until + (self.burst - 1) * self.interval
        self._admit_sooner()

    @property
    def free_at(self) -> float:
        return max(self._shut_until, self._full_at - (self.burst - 1) * self.interval)

    async def _enter(self, priority: Priority | None) -> None:
        now = self.clock.now()
        if not self.waiting and now >= self.free_at:
            self._in_use = True
            return
        own = urgency.get(Urgency()) if priority is None else Urgency(priority)
        caller = _Caller(own, now, asyncio.get_running_loop().create_future())
        self._callers.append(caller)
        self._admit_soon()
        try:
            await caller.admitted
        except asyncio.CancelledError:
            if not caller.admitted.cancelled():
                self._leave()
            elif caller in self._callers:
                self._callers.remove(caller)
            raise

    def _leave(self) -> None:
        self._in_use = False
        self._admit_soon()

    def _admit_soon(self) -> None:
        if self._callers and not self._in_use and (self._admitting is None or self._admitting.done()):
            self._admitting = asyncio.create_task(self._admit())

    def _admit_sooner(self) -> None:
        """After `free_at` may have come forward."""
        if self._admitting:
            self._admitting.cancel()
            self._admitting = None
        self._admit_soon()

    async def _admit(self) -> None:
        """The next caller is chosen only when the call can be made, so that a late urgent one overtakes."""
        await self.wait()
        self._callers = [caller for caller in self._callers if not caller.admitted.cancelled()]
        if self._callers and not self._in_use:
            first = min(self._callers, key=_Caller.rank)
            self._callers.remove(first)
            self._in_use = True
            self._admitting = None
            first.admitted.set_result(None)
