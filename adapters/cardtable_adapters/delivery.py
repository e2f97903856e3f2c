"""The delivery loop that every adapter shares."""

import asyncio
import time

import structlog

from cardtable.chat import Batch
from cardtable.store.gateway import Delivery
from cardtable_adapters.adapter import Adapter, ChatGone, Fatal, RetryLater, Unreachable
from cardtable_adapters.service import Service

_BELL_WAIT = 0.5
_RESCAN_EVERY = 2.0
_LONGEST_BACK_OFF = 30.0
_MOST_AT_ONCE = 200

log = structlog.get_logger()


async def deliver(adapter: Adapter, service: Service) -> None:
    """Runs until it is cancelled. Raises `Fatal`."""
    courier = _Courier(adapter, service)
    await (courier.in_one_line() if adapter.instant else courier.lane_by_lane())


class _Courier:
    def __init__(self, adapter: Adapter, service: Service) -> None:
        self._adapter = adapter
        self._service = service
        self._outbox = service.gateway.outbox
        #: The lanes being served, and whether each may have got a post since it was last looked at.
        self._stirred: dict[str, bool] = {}

    async def lane_by_lane(self) -> None:
        """Each recipient has a task of its own, so that a slow or dead one holds up no other."""
        rescan_at = 0.0
        async with asyncio.TaskGroup() as tasks:
            while True:
                if time.monotonic() >= rescan_at:
                    rescan_at = time.monotonic() + _RESCAN_EVERY
                    lanes = await self._service.call(self._outbox.waiting_lanes)
                else:
                    lanes = await self._service.call(self._outbox.fresh_lanes, _BELL_WAIT)
                for lane in lanes:
                    if lane not in self._stirred:
                        tasks.create_task(self._serve(lane))
                    self._stirred[lane] = True

    async def in_one_line(self) -> None:
        while True:
            await self._service.online.wait()
            deliveries = await self._service.call(self._outbox.take_all, _MOST_AT_ONCE)
            if not deliveries:
                await self._service.call(self._outbox.fresh_lanes, _BELL_WAIT)
                continue
            singles = [Batch(each.batch.to, (post,)) for each in deliveries for post in each.batch.posts]
            for batch in sorted(singles, key=lambda batch: int(batch.id.rpartition("-")[2])):
                await self._adapter.send(batch)
            await self._service.call(self._outbox.settle, deliveries)

    async def _serve(self, lane: str) -> None:
        failures = 0
        while self._stirred[lane]:
            self._stirred[lane] = False
            try:
                more = await self._send_next(lane)
                failures = 0
            except RetryLater as later:
                await asyncio.sleep(later.seconds)
                more = True
            except Fatal:
                raise
            except Exception as error:
                # Only the kind is logged: a library's message may repeat a post, or a token.
                log.warning("delivery failed", lane=lane, error=type(error).__name__, failures=failures)
                await asyncio.sleep(min(_LONGEST_BACK_OFF, 0.25 * 2 ** min(failures, 10)))
                failures += 1
                more = True
            self._stirred[lane] |= more
        del self._stirred[lane]

    async def _send_next(self, lane: str) -> bool:
        """Returns whether the lane holds more."""
        call = self._service.call
        await self._service.online.wait()
        first = await call(self._outbox.take, lane, 1)
        if first is None:
            return False
        await self._adapter.wait_to_send(first.batch.to)
        await self._service.online.wait()
        most = 1 if first.batch.to.popup else self._adapter.batch_limit
        delivery = first if most == 1 else await call(self._outbox.take, lane, most)
        if delivery is None:
            return False
        try:
            await self._adapter.send(delivery.batch)
        except (Unreachable, ChatGone) as failure:
            await self._report(delivery, failure)
            return await call(self._outbox.settle, [delivery], delivered=False)
        return await call(self._outbox.settle, [delivery])

    async def _report(self, delivery: Delivery, failure: Unreachable | ChatGone) -> None:
        to = delivery.batch.to
        if to.chat is not None:
            await self._service.removed_from(to.chat)
        elif to.user is not None and not to.popup and isinstance(failure, Unreachable):
            await self._service.call(
                self._service.gateway.unreachable, to.user, failure.advice, delivery.tables
            )
