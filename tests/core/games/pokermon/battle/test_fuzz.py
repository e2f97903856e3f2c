import random

import pytest

from cardtable.games.pokermon.battle import (
    calc,
    dex,
    fight,
    fresh,
    read_orders,
    read_partial_orders,
    read_pokemon,
    spelling,
)
from cardtable.plugin import Phrase, Refusal, Stream
from tests.support.battle import refusal, words

MEW, FOE = fresh("mew"), fresh("venusaur")
SEEDS = [
    "Surf ~ Thunder Punch ~ Substitute 15 ; if foe uses protective and my hp < 30 then Swords Dance grins",
    "psychic , psychic x2 if i am burned then will-o-wisp ; if action 2 then Fly",
    "modest alolan ninetales , ice beam , hidden mr mime",
    "mew status",
    "hidden jolly mr mime thunder punch mew",
]
PIECES = [
    *"~>,/;+&<=-.()*\n\0\u00a0\u202e\ud800²٣９İßﬃ♀🃏", "if", "then", "and", "foe", "uses", "move",
    "type", "not", "x3",
    "hp", "9" * 30, "{who}", "**", "chill", "rest", "hidden", "nature", "mega", "1.", "", "else", "or",
]  # fmt: skip


def mangled(count):
    chance = random.Random(4)
    for _ in range(count):
        parts = chance.choice(SEEDS).split(" ")
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(parts) + 1)
            parts[at : at + chance.choice((0, 1, 1, 9))] = [chance.choice(chance.choice((PIECES, parts)))]
        yield chance.choice((" ", " ", " ", "")).join(parts)


def test_mangled_orders_are_refused_in_words_or_read_back_and_fought():
    accepted = 0
    for text in mangled(1200):
        try:
            orders, _ = read_orders(text, MEW, FOE, challenger=True)
        except Refusal as refused:
            assert 0 < len(words(refused.phrase)) < 300, text
        else:
            accepted += 1
            assert read_orders(orders, MEW, FOE, challenger=True) == (orders, ""), text
            assert fight((MEW, FOE), (orders, "Growl ~ Growl ~ Growl"), Stream(b"", "fuzz")).report
    assert 100 < accepted < 1100


@pytest.mark.parametrize("reader", [dex, calc, read_pokemon, lambda text: read_partial_orders(text, MEW)])
def test_no_other_reader_raises(reader):
    for text in [*mangled(60), *PIECES]:
        try:
            answer = reader(text)
        except Refusal as refused:
            answer = refused.phrase
        assert not isinstance(answer, Phrase) or words(answer), text


def test_oversized_orders_are_refused_unread():
    answer = refusal(read_orders, "Surf ~ " * 1_000_000, MEW, FOE, challenger=True)
    assert answer == "Those orders are too long. Keep them under 1,000 characters."


@pytest.mark.parametrize("reader", [dex, calc, read_pokemon])
@pytest.mark.parametrize(
    "text", ["a" * 1_000_000, "mew" + " " * 500 + "and more", "mew, surf, mew" + "!" * 500 + "x"]
)
def test_oversized_names_are_refused_and_never_compared(reader, text, monkeypatch):
    monkeypatch.setattr(spelling, "get_close_matches", None)
    assert refusal(reader, text) == "That is too long to be a name."
