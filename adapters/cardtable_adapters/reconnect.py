"""Waiting out failures, a little longer each time."""

import asyncio
import time

import structlog

from cardtable_adapters.service import Service

log = structlog.get_logger()


class BackOff:
    """Pauses that double from `first` to `longest` seconds."""

    def __init__(self, first: float, longest: float) -> None:
        self._first = first
        self._longest = longest
        self.failures = 0

    def next_pause(self) -> float:
        self.failures += 1
        return float(min(self._first * 2 ** min(self.failures - 1, 20), self._longest))

    async def wait(self, at_least: float = 0) -> None:
        await asyncio.sleep(max(self.next_pause(), at_least))

    def reset(self) -> None:
        self.failures = 0


class Reconnector:
    """For the loop in `listen`, which calls `connected` after each login and `lost` after each failure.

    The pauses start again from `first` once a connection has lasted for `steady` seconds.
    """

    def __init__(
        self,
        service: Service,
        first: float = 0.25,
        longest: float = 4,
        steady: float = 5,
        log_each: bool = False,
    ) -> None:
        self._service = service
        self._back_off = BackOff(first, longest)
        self._steady = steady
        self._log_each = log_each
        self._since: float | None = None

    async def connected(self) -> float:
        """Returns for how many seconds the platform was out of reach."""
        self._since = time.monotonic()
        return await self._service.connected()

    async def lost(self, event: str, reason: str, at_least: float = 0) -> None:
        """Returns when it is time to try again. `event` and `reason` are logged once, unless `log_each`."""
        if self._since is not None and time.monotonic() - self._since >= self._steady:
            self._back_off.reset()
        self._since = None
        pause = max(self._back_off.next_pause(), at_least)
        if self._log_each or self._back_off.failures == 1:
            log.warning(event, reason=reason, retry_in=pause)
        await self._service.disconnected()
        await asyncio.sleep(pause)
