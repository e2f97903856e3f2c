import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.chat.cleaning import fold
from cardtable.plugin import Refusal
from cardtable.table.parsing.names import PlayerFinder, distinct, shown_name

ROLL = PlayerFinder(["Ann", "Anna Lee", "Bob", "Zoë"], [("@bobby_99", 2)])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("@ann", (0, "")), ("ANN", (0, "")), ("ann, you rogue", (0, "you rogue")),
        ("anna lee grins", (1, "grins")),
        ("anna", (1, "")), ("b", (2, "")), ("@bobby_99 now", (2, "now")),
        ("3", (2, "")), ("#4.", (3, "")),
        ("zoe", (3, "")),
    ],
)  # fmt: skip
def test_a_player_is_found_by_name_mention_number_or_unique_start(text, found):
    assert ROLL.find(text) == found


@pytest.mark.parametrize(
    ("text", "why"), [("an", "unclear"), ("cy", "unknown"), ("9", "unknown"), ("", "missing")]
)
def test_a_name_that_fits_two_players_or_none_is_refused(text, why):
    with pytest.raises(Refusal, match=f"table.player.{why}"):
        ROLL.find(text)


@given(st.lists(st.text("Aa #12\u200b\u202e", max_size=4) | st.text(max_size=40), min_size=1, max_size=9))
def test_names_at_a_table_are_distinct_short_and_reached_by_number(given_names):
    names = distinct([shown_name(name) for name in given_names])
    assert len(set(map(fold, names))) == len(names)
    assert all(0 < len(name) <= 32 and "\u202e" not in name for name in names)
    assert [PlayerFinder(names).find(str(seat + 1))[0] for seat in range(len(names))] == list(
        range(len(names))
    )
