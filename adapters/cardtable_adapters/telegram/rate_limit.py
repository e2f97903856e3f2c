"""Keeps inside Telegram's flood limits: 20 a minute in a group, 1 a second in a chat, 30 a second in all."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardtable_adapters.priority import Priority
from cardtable_adapters.rate_limit import Clock, RateLimit

__all__ = ["Clock", "FloodLimits"]

_CHAT_GAP = 1.0
# Spending a group's 20 at once would freeze its game for the rest of the minute. A burst of 3 and then
# one in 3.4 seconds never makes 21 in a minute, and never keeps a post waiting for longer than that.
_GROUP_BURST = 3
_GROUP_INTERVAL = 3.4
# Under 30, since requests that leave evenly may arrive bunched.
_MOST_A_SECOND = 25
_SWEEP_INTERVAL = 600


class _PerSecond(RateLimit):
    """A token comes back a second after its use. With a steady refill, a burst would double the rate."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(0, clock=clock)
        self._spent_at = deque([float("-inf")] * _MOST_A_SECOND, maxlen=_MOST_A_SECOND)

    def spend(self) -> None:
        self._spent_at.append(self.clock.now())

    @property
    def free_at(self) -> float:
        return self._spent_at[0] + 1


class FloodLimits:
    """The topics of a forum share their chat's limit."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._account = _PerSecond(clock)
        self._chats: dict[int, RateLimit] = {}
        self._swept_at = clock.now()

    async def wait(self, chat: int) -> None:
        await self._limit(chat).wait()

    @asynccontextmanager
    async def slot(self, chat: int, priority: Priority | None = None) -> AsyncIterator[None]:
        """Surrounds one message, edit or deletion."""
        async with self._limit(chat).turn(priority):
            await self._account.take(priority)
            yield

    def hold(self, chat: int, seconds: float) -> None:
        self._limit(chat).hold(seconds)

    def _limit(self, chat: int) -> RateLimit:
        now = self.clock.now()
        if now - self._swept_at > _SWEEP_INTERVAL:
            self._chats = {key: limit for key, limit in self._chats.items() if not limit.idle}
            self._swept_at = now
        if chat not in self._chats:
            self._chats[chat] = RateLimit(_GROUP_INTERVAL * (chat < 0), _GROUP_BURST, _CHAT_GAP, self.clock)
        return self._chats[chat]
