"""The one flood limit that all channels and players share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Pacer:
    """Gives out turns in the order of asking, each `delay` seconds after the last one ended."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._queue = asyncio.Lock()
        self._free_at = float("-inf")
        self.waiting = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        clock = asyncio.get_running_loop().time
        self.waiting += 1
        try:
            async with self._queue:
                await asyncio.sleep(max(self._free_at - clock(), 0))
                try:
                    yield
                finally:
                    self._free_at = clock() + self._delay
        finally:
            self.waiting -= 1
