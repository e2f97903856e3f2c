"""A person at a terminal: posts scroll past above a line that is being typed."""

import asyncio
import io
import os
import sys
from contextlib import redirect_stderr, suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.text import Text

from cardtable.chat import Post
from cardtable_adapters.terminal.choices import Choices
from cardtable_adapters.terminal.conversation import Conversation, is_leaving
from cardtable_adapters.terminal.page import Page
from cardtable_adapters.terminal.text import words

_SECONDS_TO_HAND_OVER = 0.5


class Keyboard:
    """One prompt runs from start to end, so the terminal never echoes a key into the middle of a post."""

    def __init__(self, choices: Choices, language: str = "en") -> None:
        self._choices = choices
        self._language = language
        self._page = Page(sys.stdout)
        self._typed: asyncio.Queue[str] = asyncio.Queue()
        keys = KeyBindings()
        keys.add("c-d")(self._leave)
        output = Vt100_Output.from_pty(sys.stdout, term=os.environ.get("TERM"), enable_bell=False)
        # The answer to a request for the cursor's place could arrive after we have left, in the shell.
        output.enable_cpr = False
        self._session: PromptSession[str] = PromptSession(
            self._prompt,
            completer=choices,
            complete_while_typing=False,
            key_bindings=keys,
            erase_when_done=True,
            output=output,
        )
        self._session.default_buffer.accept_handler = self._accept

    async def run(self, conversation: Conversation) -> None:
        self._write(self._page.render(Text(words("greeting", self._language), "dim"), Text()))
        talking = asyncio.create_task(self._talk(conversation))
        talking.add_done_callback(self._leave)
        try:
            with redirect_stderr(_Warnings(self)), suppress(EOFError, KeyboardInterrupt):
                await self._session.prompt_async(set_exception_handler=False)
            if talking.done():
                talking.result()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._typed.join(), _SECONDS_TO_HAND_OVER)
        finally:
            talking.cancel()

    def show(self, post: Post) -> None:
        # The standing question is pinned above the typed line, so old ones never clutter the story.
        self._write(self._page.post(post, with_question=post is not self._choices.standing))

    def warn(self, text: str) -> None:
        self._write(self._page.render(Text.from_ansi(text.rstrip("\n"), style="dim")))

    async def _talk(self, conversation: Conversation) -> None:
        await conversation.open()
        while True:
            await conversation.say(await self._typed.get())
            self._typed.task_done()

    def _prompt(self) -> ANSI:
        standing = self._choices.standing
        question = self._page.question(standing) if standing else ""
        return ANSI("\n" + question + self._page.typed("").rstrip("\n"))

    def _accept(self, buffer: Buffer) -> bool:
        for line in filter(str.strip, buffer.text.splitlines()):
            if is_leaving(line):
                self._leave()
                break
            self._write("\n" + self._page.typed(line))
            self._typed.put_nowait(line)
        return False

    def _leave(self, _: KeyPressEvent | asyncio.Task[None] | None = None) -> None:
        app = self._session.app
        if app.is_running and not app.is_done:
            app.exit(exception=EOFError)

    def _write(self, text: str) -> None:
        app = self._session.app
        if app.is_running:
            app.renderer.erase()
        app.output.write_raw(text)
        app.output.flush()
        app.invalidate()


class _Warnings(io.StringIO):
    """Stands in for standard error, from any thread, so that log lines also land above the typed line."""

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__()
        self._keyboard = keyboard
        self._loop = asyncio.get_running_loop()
        self._real = sys.stderr

    def write(self, text: str) -> int:
        if not self._real.isatty() or sys.stderr is not self:
            return self._real.write(text)
        if text.strip():
            self._loop.call_soon_threadsafe(self._keyboard.warn, text)
        return len(text)
