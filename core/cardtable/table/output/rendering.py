"""Puts drafts into the words of one language."""

from collections.abc import Iterable

from cardtable.chat import Button, File, Line, Picture, Span
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.table.model.config import WORDING
from cardtable.table.model.draft import Action, Attachment, Scope, Text, Visual


class Localizer:
    """It serves one command. A text that several chats hear is rendered once, so all get the same line."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._renderers: dict[int, tuple[Scope, Renderer]] = {}
        self._rendered: dict[int, tuple[Text, list[Line]]] = {}
        # A copy of each game's `said`, so that every language starts from the same count.
        self._said: dict[int, tuple[dict[str, int], dict[str, int]]] = {}

    def lines(self, texts: Iterable[Text | Line], alerting: str | None = None) -> list[Line]:
        """Mentions alert the people on the platform `alerting`, and are plain names for everyone else."""
        lines: list[Line] = []
        for text in texts:
            if isinstance(text, Line):
                lines.append(text)
                continue
            if id(text) not in self._rendered:
                rendered = self.renderer(text.scope).lines(text.words, text.kind, public=text.public)
                self._rendered[id(text)] = text, rendered
            lines += [_addressed(line, text.scope, alerting) for line in self._rendered[id(text)][1]]
        return lines

    def label(self, text: Text) -> str:
        return self.renderer(text.scope).text(text.words)

    def buttons(self, actions: Iterable[Action], game: str = "") -> tuple[Button, ...]:
        """`game` is for those that name none."""
        return tuple(
            Button(
                self.label(each.label),
                each.command,
                each.turn,
                each.tone,
                each.game or game,
                each.url,
                each.app,
            )
            for each in actions
        )

    def picture(self, visual: Visual | None) -> Picture | None:
        return self.renderer(visual.scope).picture(visual.scene) if visual else None

    def file(self, attachment: Attachment | None) -> File | None:
        if attachment is None:
            return None
        return File(attachment.name, attachment.text, tuple(self.lines(attachment.instead)))

    def keep_count(self) -> None:
        """Notes in the game which of its keys' lines were used, so that the next ones follow."""
        for stored, counted in self._said.values():
            stored.update(counted)

    def renderer(self, scope: Scope) -> Renderer:
        if id(scope) not in self._renderers:
            catalogue = load_catalogue((WORDING, *(scope.game.wording if scope.game else ())), self.language)
            said: dict[str, int] = {}
            if scope.said is not None:
                said = self._said.setdefault(id(scope.said), (scope.said, dict(scope.said)))[1]
            renderer = Renderer(catalogue, scope.names, scope.voices, said, scope.offset)
            self._renderers[id(scope)] = scope, renderer
        return self._renderers[id(scope)][1]


def can_render(text: Text) -> bool:
    """Whether the catalogue has all of its keys, and the phrases all of their facts."""
    try:
        Localizer("en").lines([text])
    except LookupError:
        return False
    return True


def _addressed(line: Line, scope: Scope, platform: str | None) -> Line:
    if not any(span.user for span in line.spans):
        return line

    def address(span: Span) -> Span:
        if span.kind != "mention":
            return span
        person = scope.people[int(span.user)]
        if person and person.user is not None and person.platform == platform:
            return Span("mention", span.text, person.user)
        return Span("name", span.text)

    return Line(line.kind, tuple(map(address, line.spans)))
