"""A blackjack table with loaded dice, so that a test reads like a hand."""

from types import SimpleNamespace

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.games.blackjack import Blackjack
from cardtable.plugin import Entrant, Refusal
from cardtable.simulation.pressing import read_line
from cardtable.simulation.seating import with_defaults

GAME = Blackjack()
NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
#: A hand in the format of `cardtable replay`.
HAND = {
    "id": "é", "game": "blackjack", "ante": 1, "stacks": [30, 25], "hole": [[4, 6], [12, 8]],
    "actions": [[0, "raise", 3], [1, "call", None], [0, "hit", 11], [0, "stand", None], [1, "stand", None],
                [0, "check", None], [1, "check", None]],
    "finish": [34, 21],
}  # fmt: skip

_ROLLS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def rolls(text):
    return [_ROLLS.get(face) or int(face) for face in text.split()]


class Dice:
    """Rolls what it is loaded with, and after that twos."""

    def __init__(self, loaded):
        self.loaded = loaded
        self.sides = []

    def roll(self, sides):
        self.sides.append(sides)
        return self.loaded.pop(0) if self.loaded else 2


class Table:
    """`Table("K 9", "A 5")` deals those cards to Ann and Bob, who play in that order."""

    def __init__(self, *holes, stacks=None, d20=None, computers=(), **options):
        self.options = with_defaults(GAME, options)
        self.voice = Renderer(load_catalogue(GAME.wording), NAMES, GAME.voices(self.options))
        self.dice = Dice([*(d20 or range(20, 20 - len(holes), -1)), *rolls(" ".join(holes))])
        self.chance = SimpleNamespace(deals=self.dice)
        entrants = [Entrant(name in computers) for name in NAMES[: len(holes)]]
        self.step = GAME.begin(self.options, entrants, self.chance)
        if stacks:
            self._restack(stacks)

    def _restack(self, stacks):
        """As if the first round had begun with these stacks, each of which must be above the ante."""
        betting = self.state.betting
        betting.stacks = [stack - stake for stack, stake in zip(stacks, betting.stakes, strict=True)]
        assert min(betting.stacks) > 0

    @property
    def state(self):
        return self.step.state

    @property
    def public(self):
        return GAME.view(self.state, None)

    @property
    def stacks(self):
        return self.state.betting.stacks

    @property
    def prompt(self):
        return GAME.prompt(self.state)

    @property
    def asked(self):
        return [NAMES[seat] for seat in self.prompt.seats] if self.prompt else []

    @property
    def places(self):
        return [standing and (standing.place, standing.how) for standing in GAME.standings(self.state)]

    def load(self, faces):
        """The next rolls."""
        self.dice.loaded += rolls(faces)
        return self

    def play(self, script):
        """Makes moves such as "Ann raise 5, Bob call, Ann hit 7". A hit names the card that it gets."""
        for line in script.split(", "):
            name, _, typed = line.partition(" ")
            if typed.startswith("hit "):
                self.dice.loaded[:0] = rolls(typed.removeprefix("hit "))
                typed = "hit"
            seat = NAMES.index(name)
            move = read_line(GAME, self.public, seat, typed, len(self.stacks))
            self.step = GAME.play(self.state, seat, move, self.chance)
        return self

    def everyone(self, typed):
        """Whoever is asked makes this move, until the phase ends."""
        phase = self.state.phase, self.state.rounds_played
        while (self.state.phase, self.state.rounds_played) == phase:
            self.play(f"{self.asked[0]} {typed}")
        return self

    def check_down(self):
        """Calls and stands until the round's pots are paid."""
        played = self.state.rounds_played
        while self.state.rounds_played == played:
            self.everyone("stand" if self.state.phase == "hits" else "call")
        return self

    def time_out(self, name):
        seat = NAMES.index(name)
        self.step = GAME.play(
            self.state, seat, GAME.safe_move(GAME.view(self.state, seat), seat), self.chance
        )
        return self

    def remove(self, name):
        self.step = GAME.remove(self.state, NAMES.index(name), self.chance)
        return self

    def join(self):
        self.step = GAME.enter(self.state, len(self.stacks), Entrant(), self.chance)
        return self

    def finish(self, *, early=True):
        self.step = GAME.finish(self.state, early=early)
        return self

    def refusal(self, script):
        try:
            self.play(script)
        except Refusal as refusal:
            return self.words(refusal.phrase)
        raise AssertionError(f"{script!r} was accepted")

    def words(self, fact):
        return plain_text(self.voice.lines(fact))

    def told(self, name=None):
        """The last step's news for the table, or its private lines for `name`."""
        audience = name and NAMES.index(name)
        events = [event for event in self.step.events if event.audience == audience and not event.flavour]
        return [line for event in events for line in self.words(event.phrase).splitlines()]

    def remarks(self):
        """The moments that Maria spoke of in the last step."""
        said = [event.phrase for event in self.step.events if event.phrase.key == "maria.says"]
        return [phrase.facts["line"].key.removeprefix("maria.") for phrase in said]

    def question(self):
        return self.words(GAME.ask(self.public))

    def status(self):
        return self.words(GAME.describe_table(self.public)[0])

    def cards(self, name):
        seat = NAMES.index(name)
        return self.words(GAME.describe_hand(GAME.view(self.state, seat), seat)[0])

    def offered(self, name):
        return [offer.command for offer in GAME.offers(self.public, NAMES.index(name))]
