"""Keeps inside Telegram's flood limits: 20 a minute in a group, 1 a second in a chat, 30 a second in all."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_CHAT_GAP = 1.0
# Spending a group's 20 at once would freeze its game for the rest of the minute. A burst of 3 and then
# one in 3.4 seconds never makes 21 in a minute, and never keeps a post waiting for longer than that.
_GROUP_BURST = 3
_GROUP_INTERVAL = 3.4
# Under 30, since requests that leave evenly may arrive bunched.
_MOST_A_SECOND = 25
_SWEEP_INTERVAL = 600


class Clock:
    """Tests put a simulated one in its place."""

    def now(self) -> float:
        return time.monotonic()

    async def sleep_until(self, moment: float) -> None:
        await asyncio.sleep(moment - self.now())


@dataclass(slots=True)
class _Allowance:
    free_at: float
    rested_at: float
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pace:
    """The topics of a forum share their chat's allowance."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._chats: dict[int, _Allowance] = {}
        self._latest: deque[float] = deque(maxlen=_MOST_A_SECOND)
        self._swept_at = clock.now()

    async def wait(self, chat: int) -> None:
        while (allowance := self._chats.get(chat)) and allowance.free_at > self._clock.now():
            await self._clock.sleep_until(allowance.free_at)

    @asynccontextmanager
    async def slot(self, chat: int) -> AsyncIterator[None]:
        """Surrounds one message or edit, which counts from its end: only then has it surely arrived."""
        allowance = self._allowance(chat)
        async with allowance.sending:
            await self.wait(chat)
            await self._wait_for_account()
            try:
                yield
            finally:
                now = self._clock.now()
                allowance.rested_at = max(allowance.rested_at, now) + (_GROUP_INTERVAL if chat < 0 else 0)
                in_credit_at = allowance.rested_at - (_GROUP_BURST - 1) * _GROUP_INTERVAL
                allowance.free_at = max(allowance.free_at, now + _CHAT_GAP, in_credit_at)

    def hold(self, chat: int, seconds: float) -> None:
        allowance = self._allowance(chat)
        allowance.free_at = max(allowance.free_at, self._clock.now() + seconds)

    async def _wait_for_account(self) -> None:
        now = self._clock.now()
        start = max(now, self._latest[0] + 1) if len(self._latest) == _MOST_A_SECOND else now
        self._latest.append(start)
        if start > now:
            await self._clock.sleep_until(start)

    def _allowance(self, chat: int) -> _Allowance:
        now = self._clock.now()
        if now - self._swept_at > _SWEEP_INTERVAL:
            self._chats = {
                key: allowance
                for key, allowance in self._chats.items()
                if allowance.sending.locked() or max(allowance.free_at, allowance.rested_at) > now
            }
            self._swept_at = now
        return self._chats.setdefault(chat, _Allowance(now, now))
