"""How much the homeserver lets the bot send. The limit is for the account, over all its rooms."""

import asyncio
import time
from collections.abc import Callable

import structlog

log = structlog.get_logger()

# Synapse's defaults. No request tells a client its limit, so none is assumed until one is hit.
_BURST = 10
_INTERVAL = 5.0
# One public post, and a hand for each of a few players.
_KEPT_FOR_TEXT = 4
_LIMITED_FOR = 6 * 3600.0
_CONGESTED_FOR = 30.0


class Allowance:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._queue = asyncio.Lock()
        self._refused_at = self._free_at = self._full_at = float("-inf")
        self._gap = 0.0

    async def wait(self) -> None:
        """While the limit bites, rooms take turns."""
        async with self._queue:
            while (delay := self._free_at - self._clock()) > 0:
                await asyncio.sleep(delay)
            if self._clock() < self._refused_at + _CONGESTED_FOR:
                self._free_at = self._clock() + self._gap

    def spare(self, wanted: int) -> int:
        """How many of the `wanted` reactions or pictures can go without making text wait."""
        now = self._clock()
        if now > self._refused_at + _LIMITED_FOR:
            return wanted
        left = _BURST - max(self._full_at - now, 0) / _INTERVAL
        return min(wanted, max(int(left) - _KEPT_FOR_TEXT, 0)) if now >= self._free_at else 0

    def spend(self) -> None:
        now = self._clock()
        self._full_at = min(max(self._full_at, now) + _INTERVAL, now + _BURST * _INTERVAL)

    def refused(self, wait: float) -> None:
        now = self._clock()
        if now > self._refused_at + _LIMITED_FOR:
            log.warning(
                "the homeserver limits the bot's messages, so posts will be slow and most buttons and "
                "pictures left out: ask its admin to exempt the account (see docs/matrix.md), then restart"
            )
        self._refused_at = now
        self._gap = min(wait, _INTERVAL)
        self._free_at = now + wait
        self._full_at = now + wait + (_BURST - 1) * _INTERVAL
