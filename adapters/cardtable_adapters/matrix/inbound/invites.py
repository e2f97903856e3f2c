"""Joins rooms in the background, as a room on another homeserver can take minutes."""

import asyncio
import json

import structlog

from cardtable_adapters.matrix.homeserver import Homeserver, Refused, RequestFailed
from cardtable_adapters.service import Service

log = structlog.get_logger()

_TRIES = 20
_LONGEST_PAUSE = 600


class Invites:
    """A sync tells of an invitation only once, so the rooms still to be joined are noted in Redis."""

    def __init__(self, server: Homeserver, service: Service) -> None:
        self._server = server
        self._service = service
        self._wanted: dict[str, str] = {}
        self._joins: dict[str, asyncio.Task[None]] = {}
        self._noting = asyncio.Lock()

    async def resume(self) -> None:
        for room_id, via in json.loads(await self._service.recall("joining") or "{}").items():
            if room_id not in self._wanted:
                await self.enter(room_id, via)

    async def enter(self, room_id: str, via: str) -> None:
        """`via` is a homeserver that knows the room."""
        if earlier := self._joins.get(room_id):
            # It may be about to be refused for want of the invitation that has now come.
            earlier.cancel()
        self._wanted[room_id] = via
        await self._note()
        join = self._joins[room_id] = asyncio.create_task(self._join(room_id, via))
        join.add_done_callback(lambda _: self._joins.get(room_id) is join and self._joins.pop(room_id))

    async def close(self) -> None:
        for join in self._joins.values():
            join.cancel()
        await asyncio.gather(*self._joins.values(), return_exceptions=True)

    async def _join(self, room_id: str, via: str) -> None:
        for attempt in range(_TRIES):
            try:
                query = {"via": via, "server_name": via}
                await self._server.ask("POST", "join", room_id, body={}, query=query, timeout=300)
                break
            except RequestFailed as failure:
                log.warning("could not join a Matrix room", room=room_id, reason=str(failure))
                if isinstance(failure, Refused) and failure.final:
                    break
                await asyncio.sleep(min(2**attempt, _LONGEST_PAUSE))
        del self._wanted[room_id]
        await self._note()

    async def _note(self) -> None:
        async with self._noting:
            await self._service.remember("joining", json.dumps(self._wanted) if self._wanted else None)
