"""Delivery with a task for each recipient, so that a slow or dead one holds up no other."""

import asyncio
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cardtable.chat import Batch
from cardtable.store.gateway import Delivery, written_at
from cardtable_adapters.adapter import Adapter, NothingSent
from cardtable_adapters.delivery.failures import Failures
from cardtable_adapters.priority import Priority, Urgency, holds_cards, priority_of, urgency
from cardtable_adapters.reconnect import BackOff
from cardtable_adapters.service import Pooled, Service

_BELL_WAIT = 0.5
_RESCAN_EVERY = 2.0
#: How long a prompt waits for its player's cards, and through how many failures to send them.
CARDS_PATIENCE = 60.0
_CARDS_TRIES = 3
_MOST_LOOKED_AT = 50


class _Job(NamedTuple):
    """A batch, and the private lanes whose cards must be sent before it."""

    delivery: Delivery
    after: frozenset[str]


@dataclass(slots=True)
class _Lane:
    urgency: Urgency = field(default_factory=Urgency)
    #: It may have got a post since it was last looked at.
    stirred: bool = False
    #: It is waiting for the adapter's flood limit.
    waiting: bool = False
    #: Its cards are so late that no prompt waits for them any more.
    late: bool = False

    def rank_by(self, batch: Batch) -> None:
        """Until a batch is settled its priority only rises, so that awaited cards stay first."""
        self.urgency.priority = min(self.urgency.priority, priority_of(batch))


class LaneDelivery:
    """Its plain methods talk to Redis, and run off the event loop."""

    def __init__(self, adapter: Adapter, service: Service) -> None:
        self._adapter = adapter
        self._service = service
        self._outbox = service.gateway.outbox
        self._failures = Failures(service)
        self._settling = Pooled(service, self._settle_and_take)
        self._taking = Pooled(service, self._take)
        self._retaking = Pooled(service, partial(self._take, afresh=True))
        self._checking_cards = Pooled(service, self._with_cards_owed)
        self._lanes: dict[str, _Lane] = {}

    async def run(self) -> None:
        rescan_at = 0.0
        async with asyncio.TaskGroup() as tasks:
            while True:
                if rescan := time.monotonic() >= rescan_at:
                    rescan_at = time.monotonic() + _RESCAN_EVERY
                    await self._update_priorities()
                    self._failures.report_unreadable()
                jobs, others = await self._service.call(self._find_work, rescan)
                for job in sorted(jobs, key=lambda job: priority_of(job.delivery.batch)):
                    self._lanes[job.delivery.lane] = _Lane()
                    tasks.create_task(self._serve(job.delivery.lane, job))
                for name in others:
                    if name not in self._lanes:
                        self._lanes[name] = _Lane()
                        tasks.create_task(self._serve(name, None))
                    self._lanes[name].stirred = True

    async def _serve(self, name: str, job: _Job | None) -> None:
        lane = self._lanes[name]
        urgency.set(lane.urgency)
        while job or lane.stirred:
            if job:
                job = await self._send(job, lane)
            else:
                lane.stirred = False
                job = await self._taking.call(name)
        del self._lanes[name]
        self._failures.forget(name)

    async def _send(self, job: _Job, lane: _Lane) -> _Job | None:
        """Returns the lane's next batch, which after a failure begins with the same posts."""
        delivery = job.delivery
        try:
            if not (ready := await self._when_ready(job, lane)):
                return None
            delivery = ready
            await self._adapter.send(delivery.batch)
        except Exception as error:
            pause = await self._failures.pause_after(error, delivery)
            if pause is None:
                return await self._settle(delivery, lane, delivered=False)
            lane.late |= pause > CARDS_PATIENCE or self._failures.count(delivery.lane) >= _CARDS_TRIES
            await asyncio.sleep(pause)
            # An earlier try at a repeated batch may have sent some of it.
            may_grow = isinstance(error, NothingSent) and not delivery.repeated
            return await (self._retaking if may_grow else self._taking).call(delivery.lane)
        lane.late = False
        self._failures.forget(delivery.lane)
        return await self._settle(delivery, lane, delivered=True)

    async def _settle(self, delivery: Delivery, lane: _Lane, *, delivered: bool) -> _Job | None:
        following = await self._settling.call((delivery, delivered))
        lane.urgency.priority = Priority.REST
        return following

    async def _when_ready(self, job: _Job, lane: _Lane) -> Delivery | None:
        """Waits for the platform and its limits, and adds the posts that arrived meanwhile to the batch."""
        first, waited = job.delivery, asyncio.Event()
        # That runs only if this task is suspended.
        asyncio.get_running_loop().call_soon(waited.set)
        lane.rank_by(first.batch)
        await self._service.online.wait()
        await self._wait_for_cards(job)
        lane.waiting = True
        try:
            await self._adapter.wait_to_send(first.batch.to)
        finally:
            lane.waiting = False
        await self._service.online.wait()
        if not waited.is_set():
            return first
        if not (grown := await (self._taking if first.repeated else self._retaking).call(first.lane)):
            return None
        lane.rank_by(grown.delivery.batch)
        await self._wait_for_cards(grown)
        return grown.delivery

    async def _wait_for_cards(self, job: _Job) -> None:
        """Nobody is asked for a move before their cards were sent, unless those cannot be sent in time."""
        give_up_at, pauses = time.monotonic() + CARDS_PATIENCE, BackOff(0.02, 0.5)
        while awaited := [lane for name in job.after if not (lane := self._lanes.get(name, _Lane())).late]:
            overdue = time.monotonic() > give_up_at
            for lane in awaited:
                lane.urgency.priority, lane.late = Priority.AWAITED, overdue
            if overdue:
                return
            await pauses.wait()
            job = await self._checking_cards.call(job.delivery)

    async def _update_priorities(self) -> None:
        """A lane that waits for its turn may have got a more urgent post, or a prompt that needs cards."""
        names = [
            name
            for name, lane in self._lanes.items()
            if lane.waiting and lane.urgency.priority > Priority.PROMPT
        ]
        for job in await self._service.call(self._peek, names) if names else ():
            lane = self._lanes.get(job.delivery.lane)
            # Cards that have no lane yet get one at once, and the prompt is looked at again next time.
            if lane and lane.waiting and job.after <= self._lanes.keys():
                lane.rank_by(job.delivery.batch)
                for name in job.after:
                    self._lanes[name].urgency.priority = Priority.AWAITED

    def _peek(self, names: Sequence[str]) -> list[_Job]:
        return self._with_cards_owed(self._outbox.peek(names, _MOST_LOOKED_AT))

    def _find_work(self, rescan: bool) -> tuple[list[_Job], set[str]]:
        """A batch from each lane that has posts and no task, and the others that have just got a post."""
        names = dict.fromkeys(
            self._outbox.waiting_lanes() if rescan else self._outbox.fresh_lanes(_BELL_WAIT)
        )
        served = {name for name in names if name in self._lanes}
        jobs = [job for job in self._take([name for name in names if name not in served]) if job]
        return jobs, set() if rescan else served

    def _settle_and_take(self, done: Sequence[tuple[Delivery, bool]]) -> list[_Job | None]:
        more = [
            *self._outbox.settle_each([delivery for delivery, delivered in done if delivered]),
            *self._outbox.settle_each([each for each, delivered in done if not delivered], delivered=False),
        ]
        jobs = dict(zip(more, self._take(more), strict=True))
        return [jobs.get(delivery.lane) for delivery, _ in done]

    def _take(self, names: Sequence[str], *, afresh: bool = False) -> list[_Job | None]:
        deliveries = self._outbox.take_each(names, self._adapter.batch_limit, afresh=afresh)
        jobs = {job.delivery.lane: job for job in self._with_cards_owed(deliveries)}
        return [jobs.get(name) for name in names]

    def _with_cards_owed(self, deliveries: Collection[Delivery]) -> list[_Job]:
        asked = [self._asked(delivery) for delivery in deliveries]
        dealt = {
            private.lane: (min(map(written_at, cards))[0], private.tables)
            for private in self._outbox.peek(list({lane for each in asked for lane in each}), _MOST_LOOKED_AT)
            if (cards := list(filter(holds_cards, private.batch.posts)))
        }
        return [
            _Job(
                delivery,
                frozenset(
                    lane
                    for lane, moment in lanes.items()
                    if lane in dealt and dealt[lane][0] <= moment and dealt[lane][1] & delivery.tables
                ),
            )
            for delivery, lanes in zip(deliveries, asked, strict=True)
        ]

    def _asked(self, delivery: Delivery) -> dict[str, int]:
        """The private lane of each player whom a group's batch asks to move, and when it last does."""
        return {
            self._outbox.lane_of(user): written_at(post)[0]
            for post in (delivery.batch.posts if delivery.batch.to.chat else ())
            if post.prompt and not post.aside
            for user in post.prompt.users
        }
