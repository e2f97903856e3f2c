"""What one input has to say, and to whom. It stays in phrases until `output.posts` puts it into words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardtable.chat import Line
from cardtable.chat.posts import LineKind
from cardtable.plugin import Event, Fact, Offer, Phrase, Refusal, Scene
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import TableConfig
from cardtable.table.model.draft import Action, Answer, Draft, Footer, Refused, Scope, Text, Visual
from cardtable.table.model.state import Table


class Output:
    """Phrases are in the wording of the table's game, unless another `game` is given."""

    def __init__(self, config: TableConfig, table: Table) -> None:
        self._config = config
        self._table = table
        self._scope = Scope()
        self.drafts: list[Draft] = []
        #: For the sender alone.
        self.reply: Answer | None = None
        #: Set when the prompt must be posted even with no news.
        self.asks = False
        self.starts_clock = False
        self.reminder: Text | None = None
        #: Set when a board has changed though there is no news.
        self.redraw = False
        #: Set when the match has just ended.
        self.results_from: int | None = None
        self.farewell: Footer | None = None
        #: Set when another table will answer instead.
        self.passed_on = False

    # Saying

    def say(self, key: str, /, **facts: Fact) -> None:
        self.announce(Phrase(key, facts))

    def announce(
        self, words: Fact, kind: LineKind = "news", *, keep: bool = False, restated: bool = False
    ) -> None:
        """For every chat at the table. `Draft` explains the flags."""
        text = Text(words, self.scope(), kind, public=True)
        self.drafts.append(Draft(None, text, keep=keep, restated=restated))

    def remind(self, words: Fact) -> None:
        """Warns the players on the clock: in the chat, or where there is a board by a nudge."""
        self.announce(words, restated=True)
        self.reminder = self.text(words)

    def begin_results(self) -> None:
        """What is said from now on is the game's result, and no part of its last hand."""
        self.results_from = len(self.drafts)

    def whisper(self, person: Chat | None, words: Fact, scene: Scene | None = None) -> None:
        if person:
            self.drafts.append(Draft(person, self.text(words), self.visual(scene)))

    def tell(self, events: Sequence[Event]) -> None:
        """The one place where a game's events find their audience."""
        scope = self.scope()
        for event in events:
            public = event.audience is None
            person = None if event.audience is None else scope.people[event.audience]
            if public or person:
                text = Text(event.phrase, scope, "flavour" if public and event.flavour else "news", public)
                extras = tuple(self.action(offer) for offer in event.offers)
                self.drafts.append(
                    Draft(
                        person,
                        text,
                        self.visual(event.scene),
                        extras,
                        event.keep,
                        event.new_hand,
                        event=event,
                    )
                )

    def answer(
        self, lines: Sequence[Text | Line], footer: Footer | None = None, *, brief: bool = False
    ) -> None:
        self.reply = Answer(lines, footer or Footer(), brief)

    @contextmanager
    def refusals_of(self, game: AnyGame) -> Iterator[None]:
        """Words any refusal in the block as `game` does, which need not be the table's."""
        try:
            yield
        except Refusal as refusal:
            raise Refused(self.refusal(refusal, game)) from None

    def refusal(self, refusal: Refusal, game: AnyGame | None = None) -> Answer:
        """Its offers become buttons that belong to no turn."""
        buttons = tuple(self.action(offer, game) for offer in refusal.offers)
        hints = self.hints([offer.hint for offer in refusal.offers if offer.hint], game)
        footer = Footer(hints=hints, buttons=buttons)
        return Answer([self.text(refusal.phrase, game=game)], footer, brief=not buttons)

    # The parts of an answer

    def text(self, words: Fact, kind: LineKind = "news", *, game: AnyGame | None = None) -> Text:
        return Text(words, self.scope(game), kind)

    def lines(self, key: str, /, **facts: Fact) -> list[Text | Line]:
        return [self.text(Phrase(key, facts))]

    def hints(self, hints: Sequence[Fact], game: AnyGame | None = None) -> list[Text]:
        """What to type, for platforms with no buttons."""
        return [self.text(Phrase("table.hint.line", {"hints": hints}), "hint", game=game)] if hints else []

    def button(self, label: Fact, command: str, *, game: AnyGame | None = None) -> Action:
        """A button that belongs to no turn."""
        return Action(self.text(label, game=game), command)

    def action(self, offer: Offer, game: AnyGame | None = None) -> Action:
        """An offer as a button that belongs to no turn."""
        return Action(self.text(offer.label, game=game), offer.command, tone=offer.tone)

    def visual(self, scene: Scene | None) -> Visual | None:
        match = self._table.match
        return Visual(scene, self.scope()) if scene and match and match.options["pictures"] else None

    def scope(self, game: AnyGame | None = None) -> Scope:
        """The wording and the seats as they are now. They may change before the phrases are rendered."""
        match = self._table.match
        if match is None or (game and game.name != match.game):
            return Scope(game)
        scope = self._scope
        names = tuple([player.name for player in match.players])
        people = tuple([player.person for player in match.players])
        if scope.said is not match.said or scope.names != names or scope.people != people:
            game = self._config.rules_of(match)
            voices = game.voices(match.options)
            self._scope = Scope(game, names, people, voices, match.said, match.first_line)
        return self._scope
