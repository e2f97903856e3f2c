"""Checks that whatever a game says can be put into words."""

from collections.abc import Iterator, Sequence

from cardtable.contract.positions import Position
from cardtable.plugin import Fact, Money, Offer, Options, Phrase, Refusal, Scene, Stream, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.wording import nameless_voice

LONGEST_HAND = 200


class Proofreader:
    """Renders a phrase with each of its key's lines, so that a fault in a rare line shows."""

    def __init__(self, game: AnyGame, options: Options) -> None:
        self._game = game
        self._options = options
        self._voice = nameless_voice(game, options)
        catalogue = self._voice.catalogue
        self._most_lines = max(len(lines) for forms in catalogue.values() for lines in forms.values())
        self._seen: set[object] = set()

    def read_introduction(self) -> None:
        for key in ("title", "pitch", "rules", *(f"help.{command.name}" for command in self._game.commands)):
            assert self.read(phrase(key)), f"The catalogue's {key!r} is empty"
        self.read(self._game.usual_length(self._options) or "")
        for topic in self._game.topics:
            words, scene = self._game.explain(topic)
            assert self.read(words), f"The topic {topic!r} is empty"
            self._read_scene(scene)

    def read_position(self, position: Position) -> None:
        game, step, public = self._game, position.step, position.view()
        for event in step.events:
            self.read(event.phrase)
            self._read_scene(event.scene)
            self._read_offers(event.offers)
        self.read(step.recaps)
        # The table has its own words for a cash game's nets.
        for tally in (tally for tally in step.tallies if not (position.cash and tally.name == "net")):
            self.read(phrase(f"stat.{tally.name}", count=tally.amount, dollars=Money(tally.amount)))
        if position.prompt:
            assert self.read(game.ask(public)), f"The prompt is empty, {position}"
            self.read(game.ask_briefly(public) or "")
        for seat in position.asked:
            self._read_offers(position.offers(seat))

    def read_descriptions(self, position: Position) -> None:
        words, scene = self._game.describe_table(position.view())
        self.read(words)
        self._read_scene(scene)
        for seat in position.seats:
            words, scene = self._game.describe_hand(position.view(seat), seat)
            text = self.read(words)
            assert 0 < len(text) < LONGEST_HAND, f"A hand must fit a pop-up, and this does not: {text!r}"
            self._read_scene(scene)

    def read_advice(self, position: Position) -> None:
        for seat in position.seats:
            self._read_offers(self._game.advance_offers(position.view(seat), seat))
        for seat in position.asked:
            if hint := self._game.hint(position.view(seat), seat, Stream(position.seed, "hint")):
                assert self.read(hint.words), f"The hint is empty, {position}"

    def read_refusal(self, refusal: Refusal) -> None:
        assert self.read(refusal.phrase), f"The refusal {refusal.phrase.key!r} is empty"
        self._read_offers(refusal.offers)

    def read(self, fact: Fact) -> str:
        try:
            for part in _phrases(fact):
                count = part.facts.get("count")
                kind = (part.key, *part.facts, count == 0, count == 1)
                if kind not in self._seen:
                    self._seen.add(kind)
                    for offset in range(self._most_lines):
                        self._voice.offset = offset
                        self._voice.lines(part)
            return self._voice.text(fact)
        except (KeyError, IndexError, TypeError) as error:
            raise AssertionError(f"{fact} cannot be put into words: {error!r}") from error

    def _read_offers(self, offers: Sequence[Offer]) -> None:
        for offer in offers:
            assert self.read(offer.label), f"The button for {offer.command!r} has no label"
            self.read(offer.hint or "")

    def _read_scene(self, scene: Scene | None) -> None:
        if scene:
            self.read([scene.title, scene.caption, scene.best])
            self.read([[seat.note, seat.status or ""] for seat in scene.seats])
            self.read([[row.label, row.note] for row in scene.rows])
            self._voice.picture(scene)


def _phrases(fact: Fact) -> Iterator[Phrase]:
    if isinstance(fact, Phrase):
        yield fact
        yield from _phrases(list(fact.facts.values()))
    elif isinstance(fact, Sequence) and not isinstance(fact, str):
        for item in fact:
            yield from _phrases(item)
