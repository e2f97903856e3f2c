from dataclasses import replace

import pytest
from cardtable_highcard import DECK, HighCard

from cardtable.contract import GameContract
from cardtable.plugin import Chance, Entrant, Move


class TestHighCard(GameContract):
    game = HighCard()
    option_sets = ({}, {"hands": 1})

    def money(self, state):
        return sum(state.stacks)

    def money_created(self, before, step):
        """A player who leaves takes their stack."""
        ends = zip(before.stacks, step.state.standings, strict=True)
        return -sum(stack for stack, standing in ends if standing and standing.how == "left")

    def redraw(self, state, viewer, sampler):
        hidden = [seat for seat in state.cards if seat != viewer]
        unseen = [card for card in DECK if card != state.cards.get(viewer)]
        cards = dict(zip(hidden, sampler.sample(unseen, len(hidden)), strict=True))
        return replace(state, cards=state.cards | cards)

    def reveals(self, before, step):
        """Cards are turned up only when two or more dared."""
        return any(recap.facts["count"] > 1 for recap in step.recaps)


@pytest.mark.parametrize(
    ("moves", "stacks"),
    [
        ("dare dare duck", [12, 19, 14]),
        ("dare duck duck", [17, 14, 14]),
        ("duck duck duck", [15, 15, 15]),
    ],
)
def test_the_highest_card_that_dares_takes_the_pot(moves, stacks):
    game, chance = HighCard(), Chance(b"seed")
    state = replace(game.begin({"hands": 5}, [Entrant()] * 3, chance).state, cards={0: "9", 1: "10", 2: "A"})
    for seat, move in enumerate(moves.split()):
        state = game.play(state, seat, Move(move), chance).state
    assert state.stacks == stacks
