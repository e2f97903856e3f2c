"""Runs an adapter: one process for each platform holds the lease, and any other stands by."""

import asyncio
from contextlib import suppress

import structlog

from cardtable.store.gateway import Gateway, Unavailable
from cardtable_adapters.adapter import Adapter
from cardtable_adapters.delivery import deliver
from cardtable_adapters.service import Service

_RENEW_EVERY = 0.75
_TRY_EVERY = 0.2

log = structlog.get_logger()


class LeaseLost(Exception):
    """This process stalled, and another serves the platform now."""


async def run_adapter(adapter: Adapter, gateway: Gateway) -> None:
    """Returns when the adapter's input ends. Raises `Fatal` and `LeaseLost`."""
    gateway.edits, gateway.popups = adapter.edits, adapter.popups
    if adapter.shared:
        gateway.share_lease()
    service = Service(gateway, gateway.menus)
    await _stand_by(service)
    tasks = [
        asyncio.create_task(work)
        for work in (adapter.listen(service), deliver(adapter, service), _keep_lease(service))
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    except BaseExceptionGroup as group:
        raise group.exceptions[0] from None
    finally:
        # Sending stops first, while the platform's connection is still open.
        for task in reversed(tasks):
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
        with suppress(Unavailable):
            gateway.leave()


async def _stand_by(service: Service) -> None:
    tries = 0
    while not await service.call(service.gateway.hold_lease, online=False):
        # A process that was killed holds its lease a little longer, which is not worth a word.
        if (tries := tries + 1) == 20:
            log.warning(
                "standing by while another process serves this platform", platform=service.gateway.platform
            )
        await asyncio.sleep(_TRY_EVERY)


async def _keep_lease(service: Service) -> None:
    while True:
        await asyncio.sleep(_RENEW_EVERY)
        if not await service.call(lambda: service.gateway.hold_lease(online=service.online.is_set())):
            raise LeaseLost
