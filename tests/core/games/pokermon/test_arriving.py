"""Late entry (T10)."""

import pytest

from cardtable.plugin import Entrant, Refusal
from tests.support.pokermon import ANN, BOB, CAT, DAN, EXPLODE, GAME, IDLE, Table, words


def enter(table):
    newcomer = Entrant(entry={"species": "eevee"})
    return table.keep(GAME.enter(table.state, len(table.state.players), newcomer, table.chance))


def test_a_newcomer_gets_the_starting_stack_and_plays_from_the_next_hand():
    table = enter(Table(5000, 5000, seats=2, late=1, stack=700))
    assert table.said == ["Cat is dealt in from the next hand, with $700."]
    assert words(GAME.describe_table(table.public)[0]).endswith("(Eevee 90/90): plays from the next hand")
    assert words(GAME.describe_hand(GAME.view(table.state, CAT), CAT)[0]).endswith("in the next hand.")
    assert table.refusal("challenge 3").startswith("Cat isn't in this hand.")
    assert table.play("fold").money == [4975, 5025, 700]
    assert len(table.state.hand.hole[CAT]) == 2


@pytest.mark.parametrize(("late", "hands", "is_open"), [(0, 0, False), (2, 1, True), (2, 2, False)])
def test_entry_closes_after_so_many_hands(late, hands, is_open):
    table = Table(5000, 5000, late=late).play(*["fold"] * hands)
    assert GAME.entry_open(table.state) == is_open
    if not is_open:
        with pytest.raises(Refusal, match=r"late\.closed"):
            enter(table)


def test_a_tournament_takes_nine_players_at_most():
    table = Table(5000, 5000, late=1)
    for _ in range(7):
        enter(table)
    with pytest.raises(Refusal, match=r"late\.full"):
        enter(table)


def test_a_newcomer_places_above_whoever_was_out_before():
    table = enter(Table(5000, 5000, 5000, late=5).remove(ANN)).remove(DAN)
    assert table.places == [4, None, None, 3]


def test_a_waiting_newcomer_inherits_from_a_double_knock_out_of_the_others():
    table = enter(Table(5000, 5000, hp={BOB: 1}, late=5).play("challenge 2")).play(EXPLODE, IDLE)
    assert (table.places, table.money) == ([3, 3, 1], [0, 0, 15_000])
