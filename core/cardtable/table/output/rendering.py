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
        self._rendered: dict[int, tuple[Text, list[Line], bool]] = {}
        # A copy of each game's `said`, so that every language starts from the same count.
        self._said: dict[int, tuple[dict[str, int], dict[str, int]]] = {}

    def lines(self, texts: Iterable[Text | Line], alerting: str | None = None) -> list[Line]:
        """Mentions alert the people on the platform `alerting`, and are plain names for everyone else."""
        lines: list[Line] = []
        for text in texts:
            if isinstance(text, Line):
                lines.append(text)
                continue
            _, rendered, mentions = self._rendered.get(id(text)) or self._render(text)
            lines += [_addressed(line, text.scope, alerting) for line in rendered] if mentions else rendered
        return lines

    def has_words(self, text: Text) -> bool:
        return bool((self._rendered.get(id(text)) or self._render(text))[1])

    def label(self, text: Text) -> str:
        return self.renderer(text.scope).text(text.words)

    def buttons(self, actions: Iterable[Action], game: str = "") -> tuple[Button, ...]:
        """`game` is for those that name none."""
        return tuple(
            [
                Button(
                    self.renderer(label.scope).text(label.words), command, turn, tone, own or game, url, app
                )
                for label, command, turn, tone, own, url, app in actions
            ]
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
        if known := self._renderers.get(id(scope)):
            return known[1]
        catalogue = load_catalogue((WORDING, *(scope.game.wording if scope.game else ())), self.language)
        said: dict[str, int] = {}
        if scope.said is not None:
            said = self._said.setdefault(id(scope.said), (scope.said, dict(scope.said)))[1]
        renderer = Renderer(catalogue, scope.names, scope.voices, said, scope.offset)
        self._renderers[id(scope)] = scope, renderer
        return renderer

    def _render(self, text: Text) -> tuple[Text, list[Line], bool]:
        """With its lines, and whether they mention anyone. The text is kept so that its id stays its own."""
        renderer = self.renderer(text.scope)
        before = renderer.mentions
        lines = renderer.lines(text.words, text.kind, public=text.public)
        rendered = self._rendered[id(text)] = text, lines, renderer.mentions > before
        return rendered


def can_render(text: Text) -> bool:
    """Whether the catalogue has all of its keys, and the phrases all of their facts."""
    try:
        Localizer("en").lines([text])
    except LookupError:
        return False
    return True


def _addressed(line: Line, scope: Scope, platform: str | None) -> Line:
    def address(span: Span) -> Span:
        person = scope.people[int(span.user)]
        if person and person.user is not None and person.platform == platform:
            return Span("mention", span.text, person.user)
        return Span("name", span.text)

    return Line(line.kind, tuple([address(span) if span.user else span for span in line.spans]))
