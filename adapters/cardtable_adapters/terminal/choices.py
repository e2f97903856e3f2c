"""What the player can type now, and its completion."""

from collections.abc import Iterable, Iterator, Mapping

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cardtable.chat import Button, Post
from cardtable_adapters.terminal.text import safe


def as_typed(buttons: Iterable[Button]) -> dict[str, str]:
    """Each button's label, by the words to type. A typist needs no "Are you sure?" and no Back button."""
    return {b.command.removeprefix("ask "): b.label for b in buttons if b.command != "ask"}


class Choices(Completer):
    """`standing` is the table's latest post, and `commands` describes the general commands."""

    def __init__(self, commands: Mapping[str, str]) -> None:
        self.standing: Post | None = None
        self._commands = commands
        self._offers: tuple[Button, ...] = ()

    @property
    def turn(self) -> int | None:
        return self.standing.prompt.number if self.standing and self.standing.prompt else None

    def follow(self, post: Post) -> None:
        if not post.aside and (post.status or post.prompt):
            self.standing, self._offers = post, ()
        elif post.buttons:
            self._offers = post.buttons

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """Legal moves come alone if any fits, so that "fo" is "fold" and not also "forget"."""
        typed = document.text_before_cursor.lstrip().lstrip("!/")
        standing = self.standing or Post("", ())
        moves = as_typed((*self._offers, *standing.buttons, *standing.extras))
        for command, about in _starting(typed, moves) or _starting(typed, self._commands):
            yield Completion(safe(command).plain, -len(typed), display_meta=safe(about).plain)


def _starting(typed: str, offers: Mapping[str, str]) -> list[tuple[str, str]]:
    return [
        (command, about) for command, about in offers.items() if command.lower().startswith(typed.lower())
    ]
