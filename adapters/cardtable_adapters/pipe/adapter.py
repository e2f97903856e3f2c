"""Joins standard input and output to the service."""

import asyncio
import json
import os
import select
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Annotated, Self

import structlog
from pydantic import Field, JsonValue

from cardtable.chat import Batch
from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.pipe.lines import LONGEST_LINE, Malformed, read_message, written
from cardtable_adapters.service import Service
from cardtable_adapters.settings import EnvSettings

log = structlog.get_logger()


class PipeSettings(EnvSettings):
    pipe_name: Annotated[str, Field(pattern=r"^[\w.-]{1,40}$")] = "pipe"


class PipeAdapter(Adapter):
    foreground = True
    instant = True

    def __init__(self, platform: str, prefix: str) -> None:
        self.platform = platform
        self._prefix = prefix
        # Held from a message's hand-over to its ack, so that the ack comes before the answer.
        self._floor = asyncio.Lock()

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(PipeSettings.read().pipe_name, surroundings.prefix)

    async def listen(self, service: Service) -> None:
        await service.connected()
        lines: asyncio.Queue[bytes | None] = asyncio.Queue(16)
        threading.Thread(target=_read_into, args=(lines, asyncio.get_running_loop()), daemon=True).start()
        while (line := await lines.get()) is not None:
            async with self._floor:
                try:
                    message = read_message(line)
                except Malformed as fault:
                    await _write({"error": str(fault)})
                else:
                    await service.submit(message)
                    await _write({"ack": message.id})
        polls = 0
        while not await service.settled():
            if (polls := polls + 1) == 250 and not await service.call(service.gateway.is_served):
                log.warning("waiting for a worker: start one with `cardtable worker`")
            await asyncio.sleep(0.02)

    async def send(self, batch: Batch) -> None:
        async with self._floor:
            for post in batch.posts:
                await _write(written(batch.to, post, self._prefix))


def _read_into(lines: asyncio.Queue[bytes | None], loop: asyncio.AbstractEventLoop) -> None:
    with suppress(RuntimeError, CancelledError):  # The adapter has stopped.
        for line in _lines():
            if line.strip():
                asyncio.run_coroutine_threadsafe(lines.put(line), loop).result()
        asyncio.run_coroutine_threadsafe(lines.put(None), loop).result()


def _lines() -> Iterator[bytes]:
    """An overlong line is cut. It is read without `sys.stdin`, whose lock would hold up the exit."""
    rest = b""
    while chunk := os.read(0, 1 << 16):
        *ends, tail = chunk.split(b"\n")
        for end in ends:
            yield rest + end
            rest = b""
        if len(rest) <= LONGEST_LINE:
            rest += tail
    yield rest


async def _write(line: Mapping[str, JsonValue]) -> None:
    """A reader that lags holds up the posts, but not the event loop, which keeps the lease."""
    # These three are line breaks to some readers, and JSON would leave them as they are.
    text = json.dumps(line, ensure_ascii=False).translate(
        {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}
    )
    data = f"{text}\n".encode()
    try:
        while data:
            if select.select([], [sys.stdout], [], 0)[1]:
                data = data[os.write(sys.stdout.fileno(), data[: select.PIPE_BUF]) :]
            else:
                await asyncio.sleep(0.005)
    except BrokenPipeError:
        raise Fatal(
            "Standard output is closed. Posts that were not written are kept for the next run"
        ) from None
