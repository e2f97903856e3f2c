"""A batch that failed half way comes back whole, and its first messages must not be sent again."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import ChatGone, Unreachable

Part = TypeVar("Part")


class Resumable(Generic[Part]):
    """Keeps the parts of each recipient's batch that are still to be sent."""

    def __init__(self) -> None:
        self._unsent: dict[Recipient, tuple[str, list[Part]]] = {}

    async def send(
        self,
        batch: Batch,
        split: Callable[[Batch], Awaitable[Sequence[Part]]],
        send_part: Callable[[Part], Awaitable[Sequence[Part] | None]],
    ) -> None:
        """`split` is called once for a batch. `send_part` may return other parts to send in its place."""
        batch_id, unsent = self._unsent.pop(batch.to, ("", []))
        if batch_id != batch.id:
            unsent = list(await split(batch))
        try:
            while unsent:
                unsent[:1] = await send_part(unsent[0]) or ()
        except (Unreachable, ChatGone):
            raise
        except Exception:
            self._unsent[batch.to] = batch.id, unsent
            raise
