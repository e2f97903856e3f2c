"""A hold'em or Omaha table with a stacked deck, so that a test reads like a hand."""

from types import SimpleNamespace

import pytest

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.games.holdem import Holdem
from cardtable.games.omaha import Omaha
from cardtable.games.poker.cards import read_cards
from cardtable.plugin import Entrant, Refusal
from cardtable.simulation.pressing import read_line
from cardtable.simulation.seating import read_options

HOLDEM, OMAHA = Holdem(), Omaha()
NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", *(f"P{n}" for n in range(10, 70)))
#: Two cards for each player from the small blind, best first, and a board that helps nobody.
_RANKED = ["As Ah", "Ks Kh", "Qs Qh", "Js Jh", "Ts Th", "6s 6h", "5s 5h", "4s 4h", "Ad Kd"]
_BOARD = "2c 3d 7c 8d 9c"


class Deck:
    """Bob has the first big blind. Unless cards are loaded, the earlier after the button, the better."""

    def __init__(self, loaded):
        self.loaded = list(loaded)

    def below(self, bound):
        return 1

    def deal(self, deck, count):
        codes = self.loaded.pop(0) if self.loaded else " ".join([*_RANKED[: (count - 5) // 2], _BOARD])
        return read_cards(codes.split())


class Table:
    """`Table(3, "cash")` seats Ann in the small blind, Bob in the big blind and Cy on the button."""

    def __init__(self, players, options="", *, game=HOLDEM, deals=(), buy_ins=None, computers=()):
        self.game, self.options = game, read_options(game, options.split())
        self.voice = Renderer(load_catalogue(game.wording), NAMES, game.voices(self.options))
        self.chance = SimpleNamespace(deals=Deck(deals))
        entries = [game.read_entry(self.options, str(text)) for text in buy_ins or [""] * players]
        entrants = [Entrant(name in computers, entry) for name, entry in zip(NAMES, entries, strict=False)]
        self.steps = [game.begin(self.options, entrants, self.chance)]

    @property
    def state(self):
        return self.steps[-1].state

    @property
    def public(self):
        return self.game.view(self.state, None)

    @property
    def prompt(self):
        return self.game.prompt(self.state)

    @property
    def asked(self):
        return [NAMES[seat] for seat in self.prompt.seats]

    @property
    def dealt_in(self):
        """From the small blind."""
        return [NAMES[seat] for seat in self.state.hand.players]

    @property
    def places(self):
        return [standing and standing.place for standing in self.game.standings(self.state)]

    @property
    def nets(self):
        return self.game.nets(self.state)

    @property
    def news(self):
        return self.words([event.phrase for event in self.steps[-1].events if event.audience is None])

    def words(self, fact):
        parts = fact if isinstance(fact, list) else [fact]
        return "\n".join(plain_text(self.voice.lines(part)) for part in parts)

    def commands(self):
        return [offer.command for offer in self.game.offers(self.public, self.prompt.seats[0])]

    def play(self, script):
        """Such as "Cy raise 6, Ann leaves, Bob away, Dee join 80"."""
        for line in script.split(", "):
            name, _, command = line.partition(" ")
            self.steps.append(self._act(NAMES.index(name), command))
        return self

    def fold_round(self):
        number = self.state.hand.number
        while self.state.hand.number == number and self.prompt.seats:
            self.play(f"{self.asked[0]} fold")
        return self

    def end(self):
        self.steps.append(self.game.finish(self.state, early=True))
        return self

    def refusal(self, line):
        with pytest.raises(Refusal) as refused:
            self.play(line)
        return self.words(refused.value.phrase)

    def _act(self, seat, command):
        game, state, chance = self.game, self.state, self.chance
        if command == "leaves":
            return game.remove(state, seat, chance)
        if command in ("away", "back"):
            return game.set_away(state, seat, command == "away", chance)
        if command.startswith("join"):
            entry = game.read_entry(self.options, command.removeprefix("join"), late=True)
            return game.enter(state, seat, Entrant(entry=entry), chance)
        return game.play(state, seat, read_line(game, self.public, seat, command, len(state.players)), chance)
