"""Joins standard input and output to the service."""

import asyncio
import json
import os
import select
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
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

_LINES_AT_ONCE = 200

_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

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
        self._writing = asyncio.Lock()
        self._unwritten: list[bytes] = []

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(PipeSettings.read().pipe_name, surroundings.prefix)

    async def listen(self, service: Service) -> None:
        await service.connected()
        waiting: asyncio.Queue[list[bytes] | None] = asyncio.Queue(2)
        threading.Thread(target=_read_into, args=(waiting, asyncio.get_running_loop()), daemon=True).start()
        while (lines := await waiting.get()) is not None:
            messages, answers = [], []
            for line in lines:
                try:
                    messages.append(message := read_message(line))
                except Malformed as fault:
                    answers.append(_encoded({"error": str(fault)}))
                else:
                    answers.append(_encoded({"ack": message.id}))
            async with self._writing:
                await service.submit_all(messages)
                await _write(answers)
        polls = 0
        while not await service.settled():
            if (polls := polls + 1) == 250 and not await service.is_served():
                log.warning("waiting for a worker: start one with `cardtable worker`")
            await asyncio.sleep(0.02)

    async def send(self, batch: Batch) -> None:
        self._unwritten += [_encoded(written(batch.to, post, self._prefix)) for post in batch.posts]

    async def flush(self) -> None:
        lines, self._unwritten = self._unwritten, []
        async with self._writing:
            await _write(lines)


def _read_into(waiting: asyncio.Queue[list[bytes] | None], loop: asyncio.AbstractEventLoop) -> None:
    with suppress(RuntimeError, CancelledError):  # The adapter has stopped.
        for arrived in _arrivals():
            lines = [line for line in arrived if line.strip()]
            for start in range(0, len(lines), _LINES_AT_ONCE):
                asyncio.run_coroutine_threadsafe(
                    waiting.put(lines[start : start + _LINES_AT_ONCE]), loop
                ).result()
        asyncio.run_coroutine_threadsafe(waiting.put(None), loop).result()


def _arrivals() -> Iterator[list[bytes]]:
    """The lines that each read completes, overlong ones cut. `sys.stdin`'s lock would delay the exit."""
    rest = b""
    while chunk := os.read(0, 1 << 16):
        *ends, tail = chunk.split(b"\n")
        if ends:
            yield [rest + ends[0], *ends[1:]]
            rest = b""
        if len(rest) <= LONGEST_LINE:
            rest += tail
    yield [rest]


def _encoded(line: Mapping[str, JsonValue]) -> bytes:
    # These three are line breaks to some readers, and JSON would leave them as they are.
    text = _as_json(line).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return f"{text}\n".encode()


async def _write(lines: Sequence[bytes]) -> None:
    """A reader that lags holds up the posts, but not the event loop, which keeps the lease."""
    data, done = b"".join(lines), 0
    try:
        while done < len(data):
            # A write of this size is whole or not at all, so a kill cuts no line that fits in one.
            end = data.rfind(b"\n", done, done + select.PIPE_BUF) + 1 or done + select.PIPE_BUF
            if select.select([], [sys.stdout], [], 0)[1]:
                done += os.write(sys.stdout.fileno(), data[done:end])
            else:
                await asyncio.sleep(0.005)
    except BrokenPipeError:
        raise Fatal(
            "Standard output is closed. Posts that were not written are kept for the next run"
        ) from None
