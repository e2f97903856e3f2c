"""What the player can type now, and its completion."""

from collections.abc import Iterable, Iterator, Mapping

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cardtable.chat import Button, Post
from cardtable_adapters.terminal.text import safe


def as_typed(buttons: Iterable[Button]) -> dict[str, str]:
    """Each button's label, by the words to type. Asking once more guards against a slip of the thumb only."""
    return {button.command.removeprefix("ask "): button.label for button in buttons}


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
        """Legal moves come first. With nothing typed they come alone, if there are any."""
        typed = document.text_before_cursor.lstrip().lstrip("!/")
        offers = as_typed((*self._offers, *(self.standing.buttons if self.standing else ())))
        if typed or not offers:
            general = as_typed(self.standing.extras if self.standing else ()) | dict(self._commands)
            offers |= {command: about for command, about in general.items() if command not in offers}
        for command, about in offers.items():
            if command.lower().startswith(typed.lower()):
                yield Completion(safe(command).plain, -len(typed), display_meta=safe(about).plain)
