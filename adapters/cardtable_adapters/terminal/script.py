"""Input from a file or a pipe, and a terminal too plain for a prompt."""

import asyncio
import os
import sys
from concurrent.futures import Future
from threading import Thread

from cardtable.chat import LONGEST_MESSAGE, Post
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.terminal.choices import Choices
from cardtable_adapters.terminal.conversation import Conversation, is_leaving
from cardtable_adapters.terminal.page import Page

# More than the longest message in any script, so that a line that is cut is still refused as too long.
_LONGEST_LINE = 4 * (LONGEST_MESSAGE + 2)


class Script:
    """Reads each line only when the table is waiting for it."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._asked: Post | None = None
        self._waiting = False
        self._page = Page(sys.stdout)
        # Not sys.stdin: Python cannot exit while a thread is waiting on that.
        self._input = os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False)

    async def run(self, conversation: Conversation) -> None:
        await conversation.open()
        while True:
            await conversation.settle()
            self._ask()
            self._waiting = True
            line = await self._next_line()
            self._waiting = False
            if line is None or is_leaving(line):
                return
            if line:
                self._write(self._page.typed(line))
                await conversation.say(line)

    def show(self, post: Post) -> None:
        self._write(self._page.post(post, with_question=post is not self._choices.standing))
        if self._waiting:
            self._ask()

    def _ask(self) -> None:
        """Shows only the question that the table has come to rest on."""
        standing = self._choices.standing
        if standing and standing is not self._asked:
            self._asked = standing
            self._write(self._page.question(standing))

    def _write(self, text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise Fatal("standard output was closed") from None

    async def _next_line(self) -> str | None:
        line: Future[bytes] = Future()
        line.set_running_or_notify_cancel()
        Thread(target=self._read, args=(line,), daemon=True).start()
        read = await asyncio.wrap_future(line)
        return read.decode("utf-8-sig", "replace").strip() if read else None

    def _read(self, line: Future[bytes]) -> None:
        try:
            start = rest = self._input.readline(_LONGEST_LINE)
            while rest and not rest.endswith(b"\n"):
                rest = self._input.readline(_LONGEST_LINE)
        except OSError:
            start = b""
        line.set_result(start)
