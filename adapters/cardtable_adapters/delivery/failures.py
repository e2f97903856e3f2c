"""What follows when a batch was not sent."""

import structlog

from cardtable.store.gateway import Delivery
from cardtable_adapters.adapter import ChatGone, Fatal, Muted, RetryLater, Unreachable
from cardtable_adapters.reconnect import BackOff
from cardtable_adapters.service import Service

log = structlog.get_logger()


class Failures:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._outbox = service.gateway.outbox
        self._back_offs: dict[str, BackOff] = {}
        self._unreadable: frozenset[str] = frozenset()

    def count(self, lane: str) -> int:
        """How often the lane's batch has failed for no reason that its adapter names."""
        return self._back_offs[lane].failures if lane in self._back_offs else 0

    def forget(self, lane: str) -> None:
        self._back_offs.pop(lane, None)

    async def pause_after(self, error: Exception, delivery: Delivery) -> float | None:
        """For how many seconds the lane must wait, or None if the batch is to be dropped. Raises `Fatal`."""
        lane = delivery.lane
        match error:
            case Fatal():
                raise error
            case Unreachable() | ChatGone():
                await self._tell_table(delivery, error)
                return None
            case RetryLater():
                if isinstance(error, Muted):
                    await self._service.call(self._outbox.mute, lane)
                return error.seconds
        # Only the kind is logged: a library's message may repeat a post, or a token.
        log.warning("delivery failed", lane=lane, error=type(error).__name__, failures=self.count(lane))
        return self._back_offs.setdefault(lane, BackOff(0.25, 30)).next_pause()

    def report_unreadable(self) -> None:
        if lanes := self._outbox.unreadable - self._unreadable:
            log.warning("posts in a newer format wait for a newer adapter", lanes=len(lanes))
        self._unreadable = self._outbox.unreadable

    async def _tell_table(self, delivery: Delivery, failure: Unreachable | ChatGone) -> None:
        to, service = delivery.batch.to, self._service
        if to.chat is not None:
            await service.removed_from(to.chat)
        elif to.user is not None and not to.popup and isinstance(failure, Unreachable):
            await service.call(service.gateway.unreachable, to.user, failure.advice, delivery.tables)
