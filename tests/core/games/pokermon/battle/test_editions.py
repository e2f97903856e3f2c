"""Proofs replay battles, and `auto`, by the edition that their game began with, so neither may ever change.

If a digest here changes, so does some old game. Put the change in a new edition instead.
"""

import hashlib
from dataclasses import replace

import pytest

from cardtable.games.pokermon.battle import computer_orders, fight, fresh, read_orders
from cardtable.games.pokermon.battle.editions import FIRST, LATEST
from cardtable.games.pokermon.battle.engine.move import usable_moves
from cardtable.games.pokermon.battle.species import every_species
from cardtable.plugin import Stream
from tests.support.battle import refusal

CHANGED = """metronome copycat endure endeavor flail reversal fissure sheercold destinybond finalgambit curse
    highjumpkick steelbeam spikyshield struggle substitute skillswap"""


def digest(edition):
    chance, species, seen = Stream(b"editions", "battles"), every_species(), hashlib.sha256()

    def anyone():
        fighter = fresh(chance.choice(species).id, hidden=chance.roll(2) == 1)
        return replace(fighter, hp=chance.choice((fighter.hp, chance.roll(fighter.hp))), edition=edition)

    def any_orders(fighter):
        known = usable_moves(fighter.kind)
        changed = [move for move in known if move.id in CHANGED.split()]
        return " ~ ".join(chance.choice(chance.choice((known, changed))).name for _ in range(3))

    for number in range(600):
        pair = anyone(), anyone()
        if number % 15:
            orders = any_orders(pair[0]), any_orders(pair[1])
        else:
            opening = computer_orders(*pair, chance)
            orders = opening, computer_orders(*pair[::-1], chance, against=opening)
        result = fight(pair, orders, chance)
        seen.update(repr((orders, result.outcome, result.hp, result.scores, result.rolls)).encode())
    return seen.hexdigest()[:16]


@pytest.mark.parametrize(("edition", "recorded"), [(FIRST, "af63f5069fa8af32"), (LATEST, "8f9070ad6e74dd68")])
def test_an_edition_fights_as_it_always_did(edition, recorded):
    assert digest(edition) == recorded


def test_the_first_edition_still_refuses_what_it_did_not_support():
    unown = replace(fresh("unown"), edition=FIRST)
    answer = refusal(read_orders, "Hidden Power x3", unown, unown, challenger=True)
    assert answer.startswith("Hidden Power is not supported yet.")
