"""This process's sockets, and the frames that workers send to them."""

import asyncio
import itertools
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import structlog

from cardtable.store.gateway import Unavailable
from cardtable_adapters.web.limits import MOST_WAITING
from cardtable_adapters.web.site import Refused, Site

log = structlog.get_logger()


@dataclass(slots=True)
class Outlet:
    """The frames that wait for one socket. `drop` cuts it off, after which its page connects again."""

    id: str
    drop: Callable[[], None]
    waiting: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(MOST_WAITING))

    def send(self, frame: str) -> None:
        try:
            self.waiting.put_nowait(frame)
        except asyncio.QueueFull:
            self.drop()


class Hub:
    """It never reads a frame: the worker has named the pages that get each piece."""

    def __init__(self, site: Site) -> None:
        #: Set while frames can arrive.
        self.listening = asyncio.Event()
        self._site = site
        self._outlets: dict[str, Outlet] = {}
        self._by_tab: dict[str, Outlet] = {}
        self._held: Counter[str] = Counter()
        self._numbers = itertools.count(1)

    @contextmanager
    def outlet(self, tab: str, drop: Callable[[], None]) -> Iterator[Outlet]:
        """A tab's new socket takes the place of its last, which may have died without a word."""
        if earlier := self._by_tab.get(tab):
            earlier.drop()
        outlet = Outlet(f"{self._site.store.process}.{next(self._numbers)}", drop)
        self._outlets[outlet.id] = self._by_tab[tab] = outlet
        try:
            yield outlet
        finally:
            del self._outlets[outlet.id]
            if self._by_tab.get(tab) is outlet:
                del self._by_tab[tab]

    @contextmanager
    def counted(self, holder: str, most: int) -> Iterator[None]:
        """Counts a socket against a person or an IP address."""
        if self._held[holder] >= most:
            raise Refused("too_many_pages")
        self._held[holder] += 1
        try:
            yield
        finally:
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]

    async def run(self) -> None:
        """Runs until it is cancelled."""
        stopping = threading.Event()
        loop = asyncio.get_running_loop()
        await self._site.service.call(self._site.store.stay_alive, 0)
        threading.Thread(target=self._listen, args=(loop, stopping), name="frames", daemon=True).start()
        try:
            while True:
                last = time.monotonic()
                await asyncio.sleep(1)
                if not await self._site.service.call(self._site.store.stay_alive, len(self._outlets)):
                    log.warning(
                        "out of touch with Redis, so pages reconnect", seconds=round(time.monotonic() - last)
                    )
                    self.drop_all()
        finally:
            stopping.set()

    def drop_all(self) -> None:
        """For when frames may have been lost. Each page comes back for a whole new snapshot."""
        for outlet in list(self._outlets.values()):
            outlet.drop()

    def _listen(self, loop: asyncio.AbstractEventLoop, stopping: threading.Event) -> None:
        # The loop may close before this thread sees that it is to stop.
        with suppress(RuntimeError):
            while not stopping.is_set():
                try:
                    self._site.store.listen(
                        lambda: loop.call_soon_threadsafe(self._on_ready),
                        lambda frames: loop.call_soon_threadsafe(self._share_out, frames),
                        stopping,
                    )
                except Unavailable:
                    loop.call_soon_threadsafe(self._on_lost)
                    time.sleep(0.25)

    def _on_ready(self) -> None:
        self.drop_all()
        self.listening.set()

    def _on_lost(self) -> None:
        self.listening.clear()
        self.drop_all()

    def _share_out(self, frames: str) -> None:
        """Each line is some pages' ids and a member of a JSON object. A blank line ends their frames."""
        for update in frames.split("\n\n"):
            members = defaultdict(list)
            for line in update.split("\n"):
                pages, _, member = line.partition(" ")
                for page in pages.split(","):
                    members[page].append(member)
            for page, own in members.items():
                if outlet := self._outlets.get(page):
                    outlet.send(f"{{{','.join(own)}}}")
