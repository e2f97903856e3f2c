"""Delivery for an adapter that never waits: one post at a time, in the order of all chats together."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from cardtable.chat import Batch
from cardtable.store.gateway import Delivery, written_at
from cardtable_adapters.adapter import Adapter
from cardtable_adapters.delivery.failures import Failures
from cardtable_adapters.service import Service

_BELL_WAIT = 0.5
_MOST_AT_ONCE = 200


class InstantDelivery:
    def __init__(self, adapter: Adapter, service: Service) -> None:
        self._adapter = adapter
        self._service = service
        self._outbox = service.gateway.outbox
        self._failures = Failures(service)
        self._paused_until: dict[str, float] = {}

    async def run(self) -> None:
        deliveries: list[Delivery] | None = None
        while True:
            if deliveries is None or not self._service.online.is_set():
                await self._service.online.wait()
                deliveries = await self._service.call(self._take)
            elif deliveries:
                sent = await self._send(deliveries)
                deliveries = await self._service.call(self._settle_and_take, sent)
            else:
                deliveries = await self._service.call(self._wait_and_take)
                self._failures.report_unreadable()

    async def _send(self, deliveries: Sequence[Delivery]) -> list[tuple[Delivery, bool]]:
        """What is done with, in order, and whether it was delivered."""
        posts = [(post, each) for each in deliveries for post in each.batch.posts]
        posts.sort(key=lambda pair: written_at(pair[0])[1])
        failed: dict[str, bool] = {}
        for post, delivery in posts:
            if delivery.lane in self._paused_until:
                failed[post.id] = False
                continue
            try:
                await self._adapter.send(Batch(delivery.batch.to, (post,)))
                self._failures.forget(delivery.lane)
            except Exception as error:
                pause = await self._failures.pause_after(error, delivery)
                failed[post.id] = pause is None
                if pause is not None:
                    self._paused_until[delivery.lane] = time.monotonic() + pause
        await self._adapter.flush()
        if not failed:
            return [(delivery, True) for delivery in deliveries]
        return [
            (replace(delivery, batch=Batch(delivery.batch.to, (post,))), post.id not in failed)
            for post, delivery in posts
            if failed.get(post.id, True)
        ]

    def _settle_and_take(self, done: Sequence[tuple[Delivery, bool]]) -> list[Delivery]:
        for delivered, run in groupby(done, lambda pair: pair[1]):
            self._outbox.settle([delivery for delivery, _ in run], delivered=delivered)
        return self._take()

    def _wait_and_take(self) -> list[Delivery]:
        self._outbox.fresh_lanes(_BELL_WAIT)
        # An operator may have dropped a post that could not be read.
        self._outbox.peek(list(self._outbox.unreadable), 1)
        return self._take()

    def _take(self) -> list[Delivery]:
        now = time.monotonic()
        self._paused_until = {lane: until for lane, until in self._paused_until.items() if until > now}
        return self._outbox.take_all(_MOST_AT_ONCE, self._paused_until)
