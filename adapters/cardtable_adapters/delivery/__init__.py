"""The delivery loop that every adapter shares."""

from cardtable_adapters.adapter import Adapter
from cardtable_adapters.delivery.failures import log
from cardtable_adapters.delivery.instant import InstantDelivery
from cardtable_adapters.delivery.lanes import LaneDelivery
from cardtable_adapters.service import Service

__all__ = ["deliver", "log"]


async def deliver(adapter: Adapter, service: Service) -> None:
    """Runs until it is cancelled. Raises `Fatal`."""
    await (InstantDelivery if adapter.instant else LaneDelivery)(adapter, service).run()
