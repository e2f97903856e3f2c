"""How much the homeserver lets the bot send. The limit is for the account, over all its rooms."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import structlog

from cardtable.chat import Recipient
from cardtable_adapters.matrix.homeserver import Homeserver, Refused
from cardtable_adapters.priority import Priority, Urgency, urgency
from cardtable_adapters.rate_limit import Clock, RateLimit
from cardtable_adapters.service import Service

log = structlog.get_logger()

# Synapse's defaults.
_BURST = 10
DEFAULT_INTERVAL = 5.0
# One public post, and a hand for each of a few players.
_KEPT_FOR_TEXT = 4
_LIMITED_FOR = 6 * 3600.0
#: After this long a group's prompt or answer goes before the cards of those who are not yet asked.
GROUP_PATIENCE = 2.0
# A change that answers nobody, such as a mark on a lobby, often undoes itself or can share an edit.
_MINOR_DELAY = 10.0
_NOTE = "no rate limit met"


class EventBudget:
    """No request tells a client its limit, so text goes at once until the homeserver refuses some."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = _GivenClock(clock)
        self._refused_at = float("-inf")
        #: When the last pause that the homeserver asked for ends, and how many events it has taken since.
        self._pause_ends, self._sent_since = float("-inf"), 0
        #: Its interval is the longest that the homeserver's refusals have shown.
        self._pace = RateLimit(0, _BURST, clock=self._clock)
        #: What would be left under Synapse's defaults.
        self._estimate = RateLimit(DEFAULT_INTERVAL, _BURST, clock=self._clock)
        #: The account may be limited, and its first burst is kept for the lobby and the first deal.
        self._untried = False
        self._service: Service | None = None
        self._noted = False
        self._last_sent: dict[Recipient, float] = {}

    @property
    def limited(self) -> bool:
        return self._clock.now() <= self._refused_at + _LIMITED_FOR

    @property
    def free(self) -> bool:
        return not self.limited and not self._untried

    async def assess(self, server: Homeserver, service: Service) -> None:
        """Call it after each login."""
        self._service, self._noted = service, bool(await service.recall(_NOTE))
        self._untried = not self._noted and not await _is_exempt(server)

    async def prompt_sent(self) -> None:
        """The cards are out, so from now on meeting a limit costs the players little."""
        self._untried = False
        if self._service and self._noted == self.limited:
            self._noted = not self.limited
            await self._service.remember(_NOTE, "yes" if self._noted else None)

    async def space_out(self, to: Recipient) -> None:
        """Before the first deal, holds back a minor change that closely follows another post."""
        own, until = urgency.get(None), self._last_sent.get(to, 0) + _MINOR_DELAY
        while own and own.priority == Priority.REST and self._untried and self._clock.now() < until:
            await asyncio.sleep(0.1)
        if self._untried:
            self._last_sent[to] = self._clock.now()

    async def wait(self, patience: float | None = None) -> None:
        """Returns when this task may send its next event. After `patience` seconds it goes first."""
        if self.limited:
            with promoted_after(patience, Priority.ANSWER if patience else Priority.REST):
                await self._pace.reserve()

    async def take(self) -> None:
        """Before an event that must be sent. It does not wait again after `wait`."""
        if self.limited:
            await self._pace.take()

    def release(self) -> None:
        """After a batch, which may not have needed the event that it waited for."""
        self._pace.release()

    def spare(self, wanted: int) -> int:
        """How many of the `wanted` reactions or pictures can go without making text wait."""
        if not self.limited:
            return 0 if self._untried else wanted
        return 0 if self._pace.waiting else min(wanted, max(self._estimate.spare - _KEPT_FOR_TEXT, 0))

    def spend(self, *, taken: bool = False) -> None:
        """After an event. It is `taken` if it waited for its turn."""
        if self.limited:
            self._sent_since += 1
            self._estimate.spend()
            if not taken:
                self._pace.spend()

    def refused(self, wait: float) -> None:
        if not self.limited:
            self._pace.interval = self._sent_since = 0
            log.warning(
                "the homeserver limits the bot's messages, so posts will be slow and most buttons and "
                "pictures left out: ask its admin to exempt the account (see docs/matrix.md), then restart"
            )
        self._refused_at = self._clock.now()
        self._pace.interval = max(self._pace.interval, min(self._interval_shown(wait), DEFAULT_INTERVAL))
        self._pause_ends, self._sent_since = self._refused_at + wait, 0
        self._pace.hold(wait)
        self._estimate.hold(wait)

    def _interval_shown(self, wait: float) -> float:
        """A pause is only what is left of an interval, and at too fast a pace each refusal costs a turn.

        From the end of one pause to the end of the next, each event took a whole interval, unless there
        was time to earn a new burst.
        """
        if not 0 < self._sent_since < _BURST:
            return math.ceil(wait)
        return max(math.ceil(wait), round((self._refused_at + wait - self._pause_ends) / self._sent_since))


@contextmanager
def promoted_after(seconds: float | None, least: Priority = Priority.ANSWER) -> Iterator[None]:
    """Once this task has been inside for so long it goes first, if it is at `least` that urgent."""
    own = urgency.get(Urgency())
    before = own.priority

    def promote() -> None:
        if own.priority <= least:
            own.priority = Priority.AWAITED

    timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, promote)
    try:
        yield
    finally:
        if timer:
            timer.cancel()
            own.priority = before


class _GivenClock(Clock):
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now

    def now(self) -> float:
        return self._now()


async def _is_exempt(server: Homeserver) -> bool:
    """Synapse allows one change of presence in 10 seconds, except to an account that it has exempted."""
    try:
        for _ in range(2):
            await server.ask("PUT", "presence", server.me, "status", body={"presence": "online"})
    except Refused:
        return False
    return True
