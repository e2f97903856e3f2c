"""The Telegram adapter's processor time for a move without a picture, over the worker's.

    .venv/bin/python -m benchmarks.telegram_cpu [--unlimited]

It needs Linux. The adapter and a worker run as they do in service, against a Bot API that plays by itself.
"""

import argparse
import asyncio
import json
import re
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from aiohttp import web

from benchmarks.whole_path import GAMES, cpu_seconds
from cardtable.store.database import Database
from cardtable.store.gateway import Gateway
from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.running import run_adapter
from cardtable_adapters.telegram import TelegramAdapter
from cardtable_adapters.telegram.settings import TelegramSettings
from tests.support.processes import Process, free_port
from tests.support.stack import Stack
from tests.support.telegram_chats import BOT

TOKEN = f"{BOT['id']}:made-up"


class PlayingApi:
    """Whoever a table asks presses its first button at once."""

    def __init__(self, tables):
        self.updates, self.arrived, self.ids, self.turns = [], asyncio.Event(), count(1), {}
        for table in range(1, tables + 1):
            game = f"new {GAMES[table % len(GAMES)]} pace=live clock=14d pictures=off"
            for seat, text in [(0, game), (0, "join"), (1, "join"), (0, "start")]:
                self._push(message=self._message(-table, self._user(2 * table + seat), text=f"/{text}"))

    async def answer(self, request):
        fields, method = await request.post(), request.match_info["method"]
        result = True
        if method == "getMe":
            result = BOT
        elif method == "getUpdates":
            result = await self._poll(int(fields.get("offset", 0)), int(fields["timeout"]))
        elif "text" in fields and "chat_id" in fields:
            result = self._show(fields)
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, offset, seconds):
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        if seconds and not self.updates:
            self.arrived.clear()
            await self.arrived.wait()
        return self.updates[:100]

    def _show(self, fields):
        chat, markup = int(fields["chat_id"]), json.loads(fields.get("reply_markup", "null"))
        entities = [{"type": "bold", "offset": at, "length": 1} for at in range(fields["text"].count("</"))]
        message = self._message(chat, BOT, text=fields["text"], entities=entities, reply_markup=markup)
        asked = re.findall(r"\n\nP(\d+), ", fields["text"])
        data = markup["inline_keyboard"][0][0]["callback_data"] if markup and asked and chat < 0 else ""
        if data[:1].isdigit() and self.turns.get(chat) != data:
            self.turns[chat] = data
            query = {"id": str(next(self.ids)), "chat_instance": str(chat), "message": message, "data": data}
            self._push(callback_query=query | {"from": self._user(int(asked[-1]))})
        return message

    def _push(self, **update):
        self.updates.append({"update_id": next(self.ids), **update})
        self.arrived.set()

    def _message(self, chat, sender, **content):
        head = {"message_id": next(self.ids), "date": 1_800_000_000, "from": sender}
        return head | {"chat": {"id": chat, "type": "group", "title": "Card night"}} | content

    def _user(self, number):
        return {"id": number, "is_bot": False, "first_name": f"P{number}", "username": f"player{number}"}


class HurriedClock(Clock):
    """Runs a thousand times as fast, so that no flood limit is felt."""

    def now(self):
        return time.monotonic() * 1000

    async def sleep_until(self, moment):
        await asyncio.sleep((moment - self.now()) / 1000)


def run_unlimited(redis_url, api_url):
    settings = TelegramSettings(telegram_token=TOKEN, telegram_api_url=api_url, _env_file=None)
    asyncio.run(
        run_adapter(TelegramAdapter(settings, HurriedClock()), Gateway(Database.at(redis_url), "telegram"))
    )


async def measure(stack, options):
    """Each round's milliseconds a move, for the adapter and for the worker."""
    api, app, port = PlayingApi(options.tables), web.Application(), free_port()
    app.router.add_post("/{token}/{method}", api.answer)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    url, worker = f"http://127.0.0.1:{port}", stack.start_worker()
    if options.unlimited:
        code = f"from benchmarks.telegram_cpu import run_unlimited; run_unlimited({stack.url!r}, {url!r})"
        stack.processes.append(
            adapter := Process([sys.executable, "-c", code], log_path=stack.folder / "log")
        )
    else:
        adapter = stack.start_adapter("telegram", telegram_token=TOKEN, telegram_api_url=url)

    def reading():
        return (
            int(stack.database.redis.hget("ct:counts", "moves") or 0),
            cpu_seconds(adapter),
            cpu_seconds(worker),
        )

    rounds = []
    for _ in range(options.rounds + 1):
        before = reading()
        while (after := reading())[0] < before[0] + options.moves:
            assert adapter.child.poll() is None, adapter.log
            await asyncio.sleep(0.5)
        moves, *seconds = (now - then for now, then in zip(after, before, strict=True))
        rounds.append([each * 1000 / moves for each in seconds])
    await runner.cleanup()
    # The first round opens the tables, and is left out.
    return rounds[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--unlimited", action="store_true", help="as fast as it goes, not at Telegram's limits"
    )
    parser.add_argument("--tables", type=int, default=80)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--moves", type=int, default=400, help="in each round")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, Stack(Path(folder)) as stack:
        rounds = asyncio.run(measure(stack, options))
    print(f"adapter {median(adapter for adapter, _ in rounds):.2f} ms")
    print(f"worker  {median(worker for _, worker in rounds):.2f} ms")
    ratios = [adapter / worker for adapter, worker in rounds]
    print(f"ratio   {median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f} (target: 4)")


if __name__ == "__main__":
    main()
