"""A hand of betting with no game around it, played by typed lines."""

import pytest

from cardtable.chat import plain_text
from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.games.betting import Betting, play_bet, pots, read_bet
from cardtable.plugin import Refusal

ANN, BOB, CAT, DAN = range(4)
VOICE = Renderer(load_catalogue(("cardtable.games.betting",)), ["Ann", "Bob", "Cat", "Dan"])


def words(fact):
    return plain_text(VOICE.lines(fact))


def cycle(*stacks, **rules):
    betting = Betting.deal_in(stacks, range(len(stacks)), **rules)
    betting.open_cycle()
    return betting


def read(betting, seat, line):
    command, _, text = line.partition(" ")
    return read_bet(betting, seat, "raise" if command == "bet" else command, text)


def say(betting, seat, line):
    """Plays a line, and returns (audience, words) for each event."""
    events = play_bet(betting, seat, read(betting, seat, line)[0])
    return [(event.audience, words(event.phrase)) for event in events]


def play(betting, *lines):
    """Each line is typed by the player whose turn it is."""
    for line in lines:
        say(betting, betting.turn, line)
    return betting


def refusal(betting, seat, line):
    """The words of the refusal, which must have changed nothing."""
    before = betting.copy()
    with pytest.raises(Refusal) as refused:
        say(betting, seat, line)
    assert betting == before
    return words(refused.value.phrase)


def claims(betting):
    return [(pot.dollars, pot.claimants) for pot in pots(betting)]
