"""`cardtable play`: a game in the terminal, through the same queue and worker as any chat."""

import asyncio
import sys
import threading
import time
from collections.abc import Awaitable
from typing import Annotated

import typer
from redis import Redis

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Refusal
from cardtable.store.database import QUEUE, Database, Unavailable
from cardtable.store.gateway import Gateway
from cardtable.table.model.config import WORDING
from cardtable.table.parsing.options import find_game, read_options
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.registry import load_adapter
from cardtable_workers.logs import start_logging
from cardtable_workers.runtime import supervisor, wiring
from cardtable_workers.runtime.private_redis import PrivateRedis, redis_program
from cardtable_workers.runtime.processes import attend
from cardtable_workers.settings import Settings
from cardtable_workers.table_runner import TableRunner
from cardtable_workers.worker import work


def play(
    game: Annotated[
        list[str] | None, typer.Argument(help="A game such as holdem, then any options, as in bots=strong")
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Play in a browser, at an address that is printed.")
    ] = False,
) -> None:
    """Play against computer players, in the terminal or a browser."""
    if sys.stdin is None or sys.stdout is None:
        raise Fatal("standard input or output is closed, and `play` needs both")
    settings = _for_one_player(Settings.read(), watched=web or sys.stdin.isatty())
    start_logging(settings, "play")
    typed = " ".join(game or ())
    name, options = _check(typed) if typed or not web else ("", "")
    if web:
        # It says how to install the extra, if that is missing.
        load_adapter("web")
    redis: list[supervisor.Child] = []
    if settings.redis_url is None and (program := redis_program()):
        redis.append(supervisor.start_redis(PrivateRedis(settings.data_dir), program))
    kept = bool(redis or settings.redis_url)
    if not kept:
        print("Redis is not installed, so this game runs in memory and nothing is kept.", file=sys.stderr)
    database = wiring.connect(settings) if kept else _in_memory()
    runner = TableRunner(database, wiring.table_config(settings))
    # With a single queue, a worker on fakeredis would spin.
    queues = (QUEUE,) if kept else (QUEUE, f"{QUEUE}-spare")
    threading.Thread(target=work, args=(runner, queues), daemon=True).start()
    try:
        if web:
            playing = _in_a_browser(f"{name} {options}".strip(), database, settings)
        else:
            playing = _in_the_terminal(name, f"play {typed}", database, settings)
        unfinished = asyncio.run(_tending(redis, playing))
    finally:
        runner.stopping.set()
        supervisor.stop(redis, 3)
    if kept and unfinished:
        print(f"Your game is saved: `cardtable play {name}` resumes it.")


async def _tending(redis: list[supervisor.Child], playing: Awaitable[bool]) -> bool:
    async def tend() -> None:
        while True:
            for child in redis:
                child.tend()
            await asyncio.sleep(0.25)

    tending = asyncio.create_task(tend())
    try:
        return await playing
    finally:
        tending.cancel()


async def _in_the_terminal(game: str, opening: str, database: Database, settings: Settings) -> bool:
    """Returns whether a game was left unfinished."""
    from cardtable_adapters.terminal import TerminalAdapter
    from cardtable_adapters.terminal.conversation import USER

    gateway = await _free_terminal(database, game)
    await attend(lambda: TerminalAdapter(opening, gateway.platform), database, settings)
    try:
        return gateway.is_seated(USER)
    except Unavailable:
        return False


async def _in_a_browser(opening: str, database: Database, settings: Settings) -> bool:
    """Runs until Ctrl-C. The browser remembers its own game, so there is none to speak of."""
    from cardtable_adapters.web import WebAdapter

    await attend(lambda: WebAdapter.for_one_player(opening), database, settings)
    return False


async def _free_terminal(database: Database, game: str) -> Gateway:
    """Each game in each open terminal is a platform of its own, so that each is saved by itself."""
    number, until = 1, time.monotonic() + 10
    while True:
        gateway = Gateway(database, f"terminal-{game}-{number}")
        try:
            if gateway.hold_lease(online=False):
                gateway.leave()
                return gateway
            number += 1
        except Unavailable as error:
            if time.monotonic() > until:
                raise Fatal(f"Redis does not answer: {error}") from None
            await asyncio.sleep(0.1)


def _for_one_player(settings: Settings, *, watched: bool) -> Settings:
    usual = {"log_level": "warning", "command_limit": 0, "bot_delay": 0.7 if watched else 0.0}
    unset = {name: value for name, value in usual.items() if name not in settings.model_fields_set}
    return settings.model_copy(update={**unset, "allowed_chats": frozenset()})


def _check(text: str) -> tuple[str, str]:
    """The game's own name, and its options."""
    games, game = wiring.installed_games(), None
    try:
        game, words = find_game(games, text)
        if game is None:
            raise Fatal(f"Name a game: {', '.join(games)}")
        read_options(game, words, solo=True)
    except Refusal as refusal:
        voice = Renderer(load_catalogue((WORDING, *(game.wording if game else ()))))
        raise Fatal(plain_text(voice.lines(refusal.phrase))) from None
    return game.name, " ".join(words)


def _in_memory() -> Database:
    from fakeredis import FakeRedis, FakeServer

    server = FakeServer()

    def connect(*, decode_responses: bool) -> Redis:
        return FakeRedis(server=server, decode_responses=decode_responses)

    return Database(connect)
