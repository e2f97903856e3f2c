"""An outage gives back its own time, and no more."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.table.model.inputs import Input
from cardtable.table.model.outages import time_down, turn_end
from tests.support.hosted import DAY, HOUR, RoomWithOutages, said
from tests.support.tables import mover, seated


def table(game="blackjack banter=off"):
    return seated("ann", "bob", "cy", game=game, room=RoomWithOutages())


def runs_out_after(room, seconds):
    return "out of time" not in said(room.wait(seconds - 0.01)) and "out of time" in said(room.wait(0.01))


@pytest.mark.parametrize(
    ("before", "outage", "left"), [(10, 5, 80), (10, 500, 80), (50, HOUR, 40), (85, 1, 30), (89, 600, 30)]
)
def test_a_live_turn_gets_the_time_back_and_has_at_least_30_seconds_left(before, outage, left):
    room = table()
    room.wait(before)
    assert "out of time" not in said(room.outage(outage))
    assert runs_out_after(room, left)


def test_a_short_turn_is_topped_up_only_to_its_own_length():
    room = table("blackjack banter=off clock=10")
    room.wait(9)
    room.outage(100)
    assert runs_out_after(room, 10)


def test_a_slow_turn_has_at_least_an_hour_left():
    room = table("pokermon")
    room.wait(3 * DAY - 60)
    room.outage(1)
    assert runs_out_after(room, HOUR)


def test_a_blink_every_two_days_does_not_keep_a_three_day_turn_open_or_say_a_word():
    room = table("pokermon")
    room.wait(2 * DAY)
    room.outage(0.3)
    assert runs_out_after(room, DAY)
    assert "I was away" not in room.transcript()


def test_a_platform_that_blinks_all_the_time_does_not_keep_an_absent_player_in():
    room = table()
    for _ in range(10):
        room.wait(20)
        room.outage(0.3)
    assert "out of time" in room.transcript()


def test_a_prompt_that_is_repeated_after_an_outage_keeps_its_clock_and_its_buttons():
    room = table()
    asked = room.prompt().post
    room.wait(20)
    room.outage(30)
    (again,) = room.give(room.table_of().id, Input("repeat", note="test"))
    assert (again.post.prompt, again.post.buttons) == (asked.prompt, asked.buttons)
    assert room.table_of().match.clock.ends == room.now + 70_000
    assert runs_out_after(room, 70)
    assert room.transcript().count("I was away") == 1


def test_a_platform_that_never_comes_back_ends_the_game_and_costs_nobody_their_turn():
    room = table()
    room.outage(DAY + 91)
    assert room.table_of().match is None
    assert "out of time" not in room.transcript()


def test_a_slow_player_whose_move_failed_by_our_fault_keeps_their_seat():
    room = seated("ann", "bob", "cy", game="pokermon", room=RoomWithOutages(forgiving=True))
    user, game = mover(room), room.config.games["pokermon"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(game), "play", lambda *_: 1 / 0)
        assert "set that command aside" in said(room.say(user, "!call"))
    text = said(room.wait(3 * DAY))
    assert f"{user.title()} is out of time." in text
    assert "disqualified" not in text and "you're out" not in text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.integers(0, 1000), max_size=40))
def test_a_turn_always_has_its_whole_length_of_time_up_and_never_much_more(moments):
    times = sorted(moments)
    outages = list(zip(times[::2], times[1::2], strict=False))
    end = turn_end(100, 90, 30, outages)
    assert 90 <= end - 100 - time_down(outages, 100, end) <= 90 + 3 * 30
