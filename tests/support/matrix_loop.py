"""The one thread that runs nio in a test process. Its key stores share global state, so two would clash."""

import asyncio
import threading
from functools import cache


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def run(call):
    return asyncio.run_coroutine_threadsafe(call, _loop()).result(120)
