"""A tournament keeps the rules that it began with."""

import json

import pytest

from cardtable.plugin import Entrant
from cardtable.simulation.seating import with_defaults
from tests.support.pokermon import ANN, ATTACK, BOB, GAME, Table

ENDURE = "orders Endure ~ Shock Wave ~ Shock Wave"


def as_first_stored(table):
    """The table, through a state that lacks every field that is newer than the first edition."""
    stored = json.loads(GAME.save(table.state))
    for player in stored["players"]:
        del player["pokemon"]["edition"]
    del stored["structure"]["stack"]
    table.state = GAME.for_version(1).load(json.dumps(stored), 1)
    return table


@pytest.mark.parametrize(
    ("opened", "winner", "again"), [(as_first_stored, "Bob", True), (lambda t: t, "Ann", False)]
)
def test_an_old_game_scores_only_the_hp_taken_and_never_bars_endure(opened, winner, again):
    table = opened(Table(5000, 5000, hp={BOB: 2})).play("challenge 2", ATTACK, ENDURE)
    assert any(line.startswith(f"{winner} wins the battle") for line in table.said)
    assert table.state.players[BOB].pokemon.endured != again


def test_an_old_game_keeps_its_prizes_and_its_edition_for_a_changed_pokemon():
    table = as_first_stored(Table(900, 500, computers=(BOB,)))
    table.keep(GAME.change_entry(table.state, ANN, {"species": "eevee"})).remove(BOB)
    assert table.state.edition == 1
    assert [(award.prize["cc"], award.prize["uc"]) for award in table.awards] == [(20, 10), (0, 5)]


def test_an_old_proof_begins_by_the_first_edition_with_the_options_of_its_time():
    options = {
        name: value for name, value in with_defaults(GAME, {}).items() if name not in ("late", "roster")
    }
    first = GAME.for_version(1)
    state = first.begin(options, [Entrant(entry={"species": "eevee"})] * 2, Table(50, 50).chance).state
    assert (first.version, state.edition, first.entry_open(state)) == (1, 1, False)
    assert GAME.for_version(GAME.version) is GAME
