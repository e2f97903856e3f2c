"""A Pokermon tournament with a chosen first hand, played by typed lines and heard as plain text."""

from dataclasses import replace

import pytest

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.games.poker.cards import read_cards
from cardtable.games.pokermon import Pokermon
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.plugin import Chance, Entrant, Refusal
from cardtable.simulation.pressing import read_line
from cardtable.simulation.seating import with_defaults

GAME = Pokermon()
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]
ANN, BOB, CAT, DAN, EVE = range(5)
VOICE = Renderer(load_catalogue(GAME.wording), NAMES)

#: Every Pokémon here is a Snorlax unless a test says otherwise, and these orders never miss.
ATTACK = "orders Shock Wave ~ Shock Wave ~ Shock Wave"
IDLE = "orders Amnesia ~ Amnesia ~ Amnesia"
EXPLODE = "orders Self-Destruct ~ Amnesia ~ Amnesia"

# On this board each seat's pair beats the next seat's.
_HOLE = "As Ah, Ks Kh, Qs Qh, Js Jh, Ts Th"
_BOARD = "2c 3d 7c 8d 4s"


def words(fact):
    return plain_text(VOICE.lines(fact))


def begin(count, seed=b"seed", computers=(), species=(), **options):
    chance = Chance(seed)
    kinds = [*species, *["snorlax"] * count][:count]
    entrants = [Entrant(seat in computers, {"species": kind}) for seat, kind in enumerate(kinds)]
    return GAME.begin(with_defaults(GAME, options), entrants, chance), chance


class Table:
    """Ann pays the small blind of the first hand, and Bob the big one."""

    def __init__(self, *stacks, hole=_HOLE, board=_BOARD, hp=None, **options):
        self.step, self.chance = begin(len(stacks), **options)
        self.state = self.step.state
        self.awards, self.tallies = [], []
        cards = read_cards([*hole.replace(",", "").split()[: 2 * len(stacks)], *board.split()])
        self.state.hand = Hand.deal(stacks, range(len(stacks)), self.state.blinds, cards)
        self.state.big_blind = BOB
        for seat, points in (hp or {}).items():
            player = self.state.players[seat]
            self.state.players[seat] = replace(player, pokemon=replace(player.pokemon, hp=points))

    @property
    def turn(self):
        prompt = GAME.prompt(self.state)
        return prompt and prompt.seats[0]

    @property
    def public(self):
        return GAME.view(self.state, None)

    @property
    def said(self):
        """The public lines of the last step."""
        return [
            line
            for event in self.step.events
            if event.audience is None
            for line in words(event.phrase).splitlines()
        ]

    @property
    def money(self):
        """Each seat's money when the hand in progress was dealt, or at the end."""
        return list(self.state.hand.opening_stacks) if self.state.playing else self.state.stacks

    @property
    def places(self):
        return [standing and standing.place for standing in GAME.standings(self.state)]

    @property
    def hp(self):
        return [player.pokemon.hp for player in self.state.players]

    @property
    def commands(self):
        return [offer.command for offer in GAME.offers(self.public, self.turn)]

    def read(self, seat, line):
        return read_line(GAME, self.public, seat, line, len(self.state.players))

    def say(self, seat, line):
        return self.keep(GAME.play(self.state, seat, self.read(seat, line), self.chance))

    def play(self, *lines):
        """Each line is typed by the player whose turn it is."""
        for line in lines:
            self.say(self.turn, line)
        return self

    def check_down(self):
        """Everyone calls or checks until the hand is over."""
        hands = self.state.hands_completed
        while self.state.hands_completed == hands:
            self.play("call")
        return self

    def fold_round(self):
        hands = self.state.hands_completed
        while self.state.hands_completed == hands:
            self.play("fold")
        return self

    def remove(self, seat):
        return self.keep(GAME.remove(self.state, seat, self.chance))

    def finish(self, *, early):
        return self.keep(GAME.finish(self.state, early=early))

    def keep(self, step):
        self.step, self.state = step, step.state
        self.awards += step.awards
        self.tallies += step.tallies
        return self

    def refused(self, line, seat=None):
        """The refusal of a line, which must have changed nothing."""
        before = GAME.save(self.state)
        with pytest.raises(Refusal) as refused:
            self.say(self.turn if seat is None else seat, line)
        assert GAME.save(self.state) == before
        return refused.value

    def refusal(self, line, seat=None):
        return words(self.refused(line, seat).phrase)
