"""Lays posts out for the terminal's width, colours and character set."""

from typing import TextIO

from rich.console import Console, RenderableType
from rich.text import Text

from cardtable.chat import Line, Post
from cardtable_adapters.terminal.choices import as_typed
from cardtable_adapters.terminal.table import says, table_text
from cardtable_adapters.terminal.text import broken_at_dots, line_text, safe

_ASCII = str.maketrans("♠♥♦♣·│█░…’“”", 'shdc-|#..\'""')


class Page:
    def __init__(self, output: TextIO) -> None:
        self._console = Console(file=output, markup=False, emoji=False, highlight=False)

    def render(self, *parts: RenderableType) -> str:
        """Whole lines, with escape codes only where the terminal takes them."""
        with self._console.capture() as captured:
            for part in parts:
                if not isinstance(part, Text):
                    self._console.print(part)
                elif self._console.is_terminal:
                    self._console.print(broken_at_dots(part, self._console.width))
                else:
                    # A script reads a sentence more easily on one line.
                    self._console.print(part, soft_wrap=True)
        text, encoding = captured.get(), self._console.encoding
        if not encoding.startswith("utf"):
            text = text.translate(_ASCII)
        return text.encode(encoding, "replace").decode(encoding)

    def post(self, post: Post, *, with_question: bool) -> str:
        return self.render(*self._news(post)) + (self.question(post) if with_question else "")

    def question(self, post: Post) -> str:
        """Who is to move, and the words to type: the post's hints, or failing those its buttons'."""
        prompts = [self._line(line, post.language) for line in post.lines if line.kind == "prompt"]
        hints = [self._line(line, post.language) for line in post.lines if line.kind == "hint"]
        if post.buttons and not hints:
            hints = [Text(" · ").join(safe(words, "bold cyan") for words in as_typed(post.buttons))]
        return self.render(*prompts, *hints)

    def typed(self, line: str) -> str:
        return self.render(Text.assemble(("> ", "bold green"), safe(line, "bold")))

    def _news(self, post: Post) -> list[RenderableType]:
        """A table takes the place of the lines that say the same, so it never trails the next deal."""
        lines = [line for line in post.lines if line.kind in ("news", "flavour")]
        texts = [
            self._line(line, post.language) for line in (*lines, *(post.file.instead if post.file else ()))
        ]
        if not (post.picture and post.picture.seats):
            return [*texts]
        repeats = [n for n, text in enumerate(texts) if says(post.picture, text)]
        end = repeats[-1] + 1 if repeats else len(texts)
        before = [text for n, text in enumerate(texts[:end]) if n not in repeats]
        return [*before, table_text(post.picture, self._console.width), *texts[end:]]

    def _line(self, line: Line, language: str) -> Text:
        quoted = self._console.color_system is None and line.kind != "hint"
        return line_text(line, quote_commands=quoted, language=language)
