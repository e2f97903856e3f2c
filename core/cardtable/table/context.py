"""One table at work, from a claim to its commit."""

from collections.abc import Sequence
from typing import Any

from cardtable.chat import Button, Line, Message
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.posts import LineKind
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Event, Fact, NewerFormat, Phrase, Refusal, Scene
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import WORDING, TableConfig
from cardtable.table.model.draft import Answer, Draft, Footer
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Match, Table
from cardtable.table.model.transaction import Transaction
from cardtable.table.parsing.names import PlayerFinder, shown_name
from cardtable.table.proof.recorder import Recorder


class Context:
    """Commands change `table` and `ledger` in place, so each raises any `Refusal` before its first change."""

    input: Input
    speech: Draft
    #: The game whose wording is in use, which need not be the one being played.
    topic: AnyGame | None

    def __init__(self, config: TableConfig, table: Table, saved: str, ledger: Transaction, now: int) -> None:
        self.config = config
        self.table = table
        self.ledger = ledger
        self.now = now
        self._saved = saved
        self._referee: Recorder | None = None
        match = table.match
        if match and (match.game not in config.games or match.version > config.games[match.game].version):
            raise NewerFormat(f"the game {match.game!r} with rules {match.version} is not installed")

    def take(self, next_input: Input) -> None:
        self.input = next_input
        self.speech = Draft()
        self.topic = self.game if self.table.match else None

    # The game

    @property
    def match(self) -> Match:
        if self.table.match is None:
            where = "private" if self.chat.private else "group"
            raise Refusal(f"table.no_game.{'over' if self.table.last else where}")
        return self.table.match

    @property
    def game(self) -> AnyGame:
        return self.config.games[self.match.game]

    @property
    def playing(self) -> bool:
        return self.table.match is not None and self.table.match.status == "playing"

    @property
    def referee(self) -> Recorder:
        match = self.match
        if self._referee is None or self._referee.trail is not match.trail:
            state = self.game.load(self._saved, match.version) if match.trail.seal else None
            self._referee = Recorder(self.game, bytes.fromhex(match.seed), match.trail, state)
        return self._referee

    def view(self, seat: int | None = None) -> Any:
        return self.game.view(self.referee.state, seat)

    def hand(self, seat: int) -> tuple[Phrase, Scene | None]:
        """For that seat's eyes only."""
        return self.game.describe_hand(self.view(seat), seat)

    def save(self) -> str:
        if not self.playing:
            return ""
        if self._referee is None:
            return self._saved
        self.match.version = self.game.version
        return self.game.save(self._referee.state)

    # The sender

    @property
    def chat(self) -> Chat:
        assert self.input.chat is not None
        return self.input.chat

    @property
    def message(self) -> Message:
        assert self.input.message is not None
        return self.input.message

    @property
    def sender(self) -> Chat:
        sender = self.input.sender
        assert sender is not None
        return sender

    @property
    def sender_name(self) -> str:
        return shown_name(self.message.name or self.message.user)

    def roll(self) -> PlayerFinder:
        people = ((each.text, Chat.of_user(self.chat.platform, each.user)) for each in self.message.mentions)
        seats = ((text, self.match.seat_of(person)) for text, person in people)
        names = [player.name for player in self.match.players]
        return PlayerFinder(names, [(text, seat) for text, seat in seats if seat is not None])

    def pass_on(self, table: str) -> None:
        """Leaves the input, and its answer, to another table."""
        self.notify(table, self.input)
        self.speech.passed_on = True

    def notify(self, table: str, notice: Input) -> None:
        self.ledger.passed_on.append((table, notice))

    # Speaking

    def voice(self, game: AnyGame | None = None) -> Renderer:
        game = game or self.topic
        catalogue = load_catalogue((WORDING, *game.wording) if game else (WORDING,), self.config.language)
        match = self.table.match
        if match is None or game is None or game.name != match.game:
            return Renderer(catalogue)
        self.speech.players = match.players
        names = [player.name for player in match.players]
        return Renderer(catalogue, names, game.voices(match.options), match.said, match.first_line)

    def say(self, key: str, /, **facts: Fact) -> None:
        self.announce(Phrase(key, facts))

    def announce(self, words: Fact, kind: LineKind = "news") -> None:
        self.speech.lines += [(None, line) for line in self.voice().lines(words, kind, public=True)]

    def whisper(self, person: Chat | None, words: Fact, scene: Scene | None = None) -> None:
        if person:
            self.speech.lines += [(person, line) for line in self.voice().lines(words)]
            self._show(person, scene)

    def tell(self, events: Sequence[Event]) -> None:
        """The one place where a game's events find their audience."""
        for event in events:
            person = None
            if event.audience is None:
                self.announce(event.phrase, "flavour" if event.flavour else "news")
            elif person := self.match.players[event.audience].person:
                self.whisper(person, event.phrase)
            else:
                continue
            self._show(person, event.scene)
            for offer in event.offers:
                self.speech.extras.append((person, Button(self.voice().text(offer.label), offer.command)))

    def lines(self, key: str, /, **facts: Fact) -> list[Line]:
        return self.voice().lines(Phrase(key, facts))

    def answer(self, lines: Sequence[Line], closing: Footer | None = None, *, brief: bool = False) -> None:
        self.speech.answer = Answer(lines, closing or Footer(), brief)

    def _show(self, audience: Chat | None, scene: Scene | None) -> None:
        if scene and self.match.options["pictures"]:
            self.speech.pictures[audience] = self.voice().picture(scene)
