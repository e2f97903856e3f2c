"""Tables of five sockets, played through two real web processes and a worker."""

import asyncio
import json
import os
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import chdir
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import aiohttp

from cardtable.store.database import Database
from cardtable.store.gateway import Gateway
from cardtable.store.pages import WEB, PageStore, web_vitals
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.web.adapter import allow_many_files
from cardtable_adapters.web.site import GUEST_COOKIE
from cardtable_workers.bench.figures import Figure
from cardtable_workers.runtime import supervisor

WEB_FIGURES = {
    "tap_ms_median": Figure("from a tap to the last of its table's five sockets"),
    "tap_ms_p99": Figure("the same, 99th percentile"),
    "moves_a_second": Figure("the load, with each table moving every 5 seconds"),
    "web_vs_worker": Figure("both web processes' CPU for a move, over the worker's", most=2),
    "web_ms": Figure("both web processes' CPU for a move"),
    "worker_ms": Figure("worker CPU for a move, with its five snapshots"),
    "socket_kb": Figure("a web process's memory for a socket", most=100),
    "frame_kb": Figure("what one socket is sent for a move"),
}

_SOCKETS, _WEB_PROCESSES = 5, 2
#: Nobody goes out or runs out of time, however long the run.
_GAME = "holdem stack=100000 level=100 clock=1h"
_SECONDS_A_MOVE, _PATIENCE, _SEATED_AT_ONCE = 5.0, 120.0, 20


def measure_web(url: str, tables: int, moves: int, begin_step: Callable[[str], None]) -> dict[str, float]:
    """`url` is an empty Redis, and each table makes `moves` moves."""
    if not Path("/proc/self/stat").exists():
        raise Fatal("The web benchmark reads other processes' CPU time from /proc, which only Linux has")
    allow_many_files()
    database = Database.at(url)
    ports = _free_ports()
    children = [_child(url, "worker"), *(_child(url, "adapter", "web", web_port=port) for port in ports)]
    try:
        # Out of reach of this installation's `.env`.
        with chdir("/"):
            for child in children:
                child.tend()
        _wait_for(lambda: web_vitals(database)[0] == len(ports) and database.redis.exists("ct:serving"))
        worker, *webs = (child.process.pid for child in children if child.process)
        load = _Load(PageStore(Gateway(database, WEB)), [f"http://127.0.0.1:{port}" for port in ports])
        return asyncio.run(load.run(tables, moves, worker, webs, begin_step))
    finally:
        supervisor.stop(children, 5)


class _Seat:
    """One player's socket. `arrived` is when its latest turn first reached it."""

    def __init__(self, connection: aiohttp.ClientWebSocketResponse, changed: asyncio.Event) -> None:
        self.connection = connection
        self.turn = -1
        self.arrived = 0.0
        self.received = 0
        self.done = 0
        self.offers: list[str] = []
        self._numbers = count(1)
        self._changed = changed

    async def read(self) -> None:
        async for message in self.connection:
            frame = json.loads(message.data)
            self.received += len(message.data.encode())
            self.done = frame.get("done", self.done)
            if "table" in frame and frame["table"]["turn"] != self.turn:
                self.turn, self.arrived = frame["table"]["turn"], time.perf_counter()
                self.offers = [offer["command"] for offer in frame["you"].get("offers", ())]
            self._changed.set()

    async def send(self, text: str, turn: int | None = None) -> int:
        """With the ping by which a real page notices a dead socket."""
        number = next(self._numbers)
        await self.connection.send_json({"type": "command", "id": number, "text": text, "turn": turn})
        await self.connection.send_json({"type": "ping"})
        return number


class _Table:
    def __init__(self) -> None:
        self.seats: list[_Seat] = []
        self.changed = asyncio.Event()

    async def command(self, seat: _Seat, text: str) -> None:
        number = await seat.send(text)
        await self.until(lambda: seat.done == number)

    async def move(self) -> float:
        """Returns the seconds until every seat had the result."""
        mover = next(seat for seat in self.seats if seat.offers)
        turn, began = mover.turn, time.perf_counter()
        await mover.send("check" if "check" in mover.offers else "call", turn)
        await self.until(lambda: all(seat.turn > turn for seat in self.seats))
        return max(seat.arrived for seat in self.seats) - began

    async def until(self, predicate: Callable[[], bool]) -> None:
        async with asyncio.timeout(_PATIENCE):
            while not predicate():
                self.changed.clear()
                await self.changed.wait()


class _Load:
    def __init__(self, store: PageStore, sites: Sequence[str]) -> None:
        self._store = store
        self._sites = sites
        self._seating = asyncio.Semaphore(_SEATED_AT_ONCE)
        self._seats: list[_Seat] = []
        self._tasks: list[asyncio.Task[None]] = []

    async def run(
        self, tables: int, moves: int, worker: int, webs: Sequence[int], begin_step: Callable[[str], None]
    ) -> dict[str, float]:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
            begin_step(f"Seating {tables:,} tables of {_SOCKETS} sockets")
            self._tasks.append(asyncio.create_task(self._keep_alive()))
            # One table first, so that what a process loads only once is not put down to its sockets.
            await (await self._open(client, 0)).move()
            memory = sum(map(_memory, webs))
            opened = await asyncio.gather(*(self._open(client, number + 1) for number in range(tables)))

            begin_step("Playing")
            cpu, web_cpu, began = _cpu(worker), sum(map(_cpu, webs)), time.monotonic()
            received = sum(seat.received for seat in self._seats)
            games = (_play(table, moves, number / tables) for number, table in enumerate(opened))
            waits = [wait for game in await asyncio.gather(*games) for wait in game]
            cpu, web_cpu = _cpu(worker) - cpu, sum(map(_cpu, webs)) - web_cpu
            figures = {
                "tap_ms_median": median(waits) * 1000,
                "tap_ms_p99": quantiles(waits, n=100, method="inclusive")[-1] * 1000,
                "moves_a_second": len(waits) / (time.monotonic() - began),
                "web_vs_worker": web_cpu / (cpu or 1 / os.sysconf("SC_CLK_TCK")),
                "web_ms": web_cpu / len(waits) * 1000,
                "worker_ms": cpu / len(waits) * 1000,
                "socket_kb": (sum(map(_memory, webs)) - memory) / (tables * _SOCKETS) / 1000,
                "frame_kb": (sum(s.received for s in self._seats) - received) / len(waits) / _SOCKETS / 1000,
            }
            for task in self._tasks:
                task.cancel()
        return figures

    async def _open(self, client: aiohttp.ClientSession, number: int) -> _Table:
        """Its sockets are spread over the web processes, so that each move goes through both."""
        async with self._seating:
            table, address = _Table(), str(await asyncio.to_thread(self._store.open_room))
            for place in range(_SOCKETS):
                site = self._sites[(number + place) % len(self._sites)]
                token = await asyncio.to_thread(
                    self._store.sessions.begin, WEB, f"{number}-{place}", f"Player {place + 1}"
                )
                headers = {"Origin": site, "Cookie": f"{GUEST_COOKIE}={token}"}
                seat = _Seat(await client.ws_connect(f"{site}/socket", headers=headers), table.changed)
                await seat.connection.send_json({"address": address, "tab": "bench"})
                self._tasks.append(asyncio.create_task(seat.read()))
                self._seats.append(seat)
                table.seats.append(seat)
                if not place:
                    await table.command(seat, f"new {_GAME}")
                await table.command(seat, "join")
            await table.command(table.seats[0], "start")
            await table.until(lambda: any(seat.offers for seat in table.seats))
            return table

    async def _keep_alive(self) -> None:
        """Each page pings every 20 seconds."""
        for second in count():
            await asyncio.sleep(1)
            for seat in self._seats[second % 20 :: 20]:
                await seat.connection.send_json({"type": "ping"})


async def _play(table: _Table, moves: int, phase: float) -> list[float]:
    began, waits = time.monotonic(), []
    for move in range(moves):
        await asyncio.sleep(began + (move + phase) * _SECONDS_A_MOVE - time.monotonic())
        waits.append(await table.move())
    return waits


def _child(url: str, *words: str, **settings: Any) -> supervisor.Child:
    """It has the shipped settings, whatever this installation's are."""
    own = {"redis_url": url, "metrics_port": 0, "log_level": "error", **settings}
    env = {name: value for name, value in os.environ.items() if not name.upper().startswith("CARDTABLE_")}
    env |= {f"CARDTABLE_{name.upper()}": str(value) for name, value in own.items()}
    return supervisor.Child(words[-1], supervisor.cardtable(*words), env, quiet=True)


def _free_ports() -> list[int]:
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(_WEB_PROCESSES)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def _wait_for(predicate: Callable[[], object]) -> None:
    until = time.monotonic() + _PATIENCE
    while not predicate():
        if time.monotonic() > until:
            raise Fatal("The benchmark's worker or web processes did not start")
        time.sleep(0.1)


def _cpu(process: int) -> float:
    """Seconds, over all of its threads."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _memory(process: int) -> int:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
