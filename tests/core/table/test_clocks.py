import pytest

from tests.support.tables import Room, mover, refusal, seated

HOUR, DAY = 3600, 86400


def public(heard):
    return [h.text for h in heard if h.chat]


def check_or_stand(room):
    room.say(mover(room), "!stand" if "stand" in room.prompt().commands else "!check")


def test_a_live_turn_has_one_warning_and_then_the_safe_move():
    room = seated("ann", "bob")
    name = mover(room).title()
    assert room.wait(59) == []
    assert public(room.wait(30))[0].startswith(f"⏳ {name}: 30 seconds left.")
    (late,) = public(room.wait(1))
    assert late.startswith(f"{name} is out of time.\n{name} checks.")


def test_with_away_off_the_third_miss_in_a_row_disqualifies_and_a_move_clears_the_count():
    room = seated("ann", "bob", "cy", game="blackjack banter=off clock=10 away=off")
    for cy_moves in (False, False, True, False, False, False):
        while mover(room) != "cy":
            check_or_stand(room)
        check_or_stand(room) if cy_moves else room.wait(10)
    text = room.transcript()
    assert text.count("Cy is out of time.") == 4
    assert text.count("Cy has missed 3 turns in a row, and is disqualified.") == 1


def test_field_case_18_a_three_day_turn_has_two_reminders_and_one_time_out():
    room = seated("ann", "bob", "cy", game="pokermon")
    name = mover(room).title()
    assert room.wait(DAY - 1) == []
    assert [text.split(" left")[0] for text in public(room.wait(2 * DAY))] == [
        f"⏳ {name}: 2 days",
        f"⏳ {name}: 12 hours",
    ]
    (late,) = public(room.wait(1))
    assert late.startswith(f"{name} is out of time, and is disqualified.")


def test_field_case_18_no_reminder_comes_after_the_move_or_the_end():
    room = seated("ann", "bob", game="pokermon")
    room.wait(DAY - 5)
    room.say(mover(room), "!call")
    assert room.wait(DAY - 5) == []
    room.say("ann", "!end")
    assert room.wait(30 * DAY) == []


def test_a_slow_turn_brings_a_private_reminder_of_the_cards():
    room = seated("ann", "bob", game="pokermon")
    reminder, _ = room.say(mover(room), "!call")
    assert reminder.user == mover(room) and reminder.text.startswith("It's your turn.")


def test_t1_reminders_scale_with_the_clock():
    room = seated("ann", "bob", game="pokermon clock=6h")
    assert [len(public(room.wait(HOUR))) for _ in range(6)] == [0, 1, 0, 0, 1, 1]


def test_t2_banter_has_a_short_clock_and_is_never_a_miss():
    room = seated("ann", "bob", game="blackjack pace=slow clock=2h")
    room.say(mover(room), "!fold")
    assert room.wait(HOUR - 1) == []
    room.wait(HOUR + 1)
    assert "Round 2" in room.prompt().text
    assert [(player.misses, player.gone) for player in room.table_of().match.players] == [(0, False)] * 2


def test_t3_a_refused_command_or_a_look_does_not_restart_the_clock():
    room = seated("ann", "bob")
    room.wait(80)
    refusal(room, mover(room), "!raise 9999")
    room.say(mover(room), "!status")
    assert "out of time" in public(room.wait(10))[0]


def test_t3_the_clock_starts_when_the_prompt_is_delivered():
    room = seated("ann", "bob")
    user = mover(room)
    room.down.add("test")
    room.say(user, "!check")
    room.wait(HOUR)
    room.bring_back("test")
    assert not any("out of time" in text for text in public(room.wait(89)))
    assert "out of time" in public(room.wait(1))[0]


def test_an_outage_of_unknown_length_gives_the_turn_a_new_clock():
    room = seated("ann", "bob")
    prompt = room.prompt().post.prompt
    room.wait(70)
    room.bring_back("test")
    (again,) = room.wait(20)
    assert "starts again" in again.text and again.post.prompt == prompt
    assert "out of time" in public(room.wait(90))[-1]


def test_t5_an_adapter_that_was_killed_just_before_the_clock_ran_out_costs_no_turn():
    room = seated("ann", "bob")
    room.wait(89)
    room.died_at["test"] = room.now
    assert room.wait(2) == []
    room.down.add("test")
    room.wait(10)
    room.bring_back("test")
    assert "starts again" in room.prompt().text and "out of time" not in room.transcript()


@pytest.mark.parametrize(("game", "life"), [("blackjack", 30 * 60), ("pokermon", 7 * DAY)])
def test_t6_a_lobby_that_nobody_touches_closes(game, life):
    room = seated("ann", game=game, start=False)
    room.wait(life - 1)
    room.say("bob", "!join")
    assert room.wait(life - 1) == []
    (closed,) = room.wait(1)
    assert (closed.post.status, room.table_of().match) == ("over", None)
    assert not any(slot.name == "tables" for slot in room.records)


def test_t6_a_pause_stops_the_clock_and_ends_the_game_after_seven_days():
    room = seated("ann", "bob")
    user = mover(room)
    room.say("ann", "!pause")
    assert "paused" in refusal(room, user, "!check")
    assert room.wait(7 * DAY - 1) == []
    assert room.say("ann", "!resume")[0].post.prompt.users == (user,)
    assert room.wait(59) == []
    room.say("ann", "!pause")
    assert "paused for 7 days" in room.wait(7 * DAY)[0].text


@pytest.mark.parametrize(("game", "limit"), [("blackjack", DAY), ("pokermon", 14 * DAY)])
def test_t6_a_prompt_that_cannot_be_delivered_ends_the_game(game, limit):
    room = seated("ann", "bob", game=game, start=False)
    room.down.add("test")
    room.say("ann", "!start")
    room.wait(limit - 1)
    assert room.table_of().match is not None
    room.wait(1)
    assert room.table_of().match is None


def test_t6_when_only_computer_players_are_left_they_are_ranked_at_once():
    room = Room()
    room.say("ann", "!play blackjack")
    (end,) = room.say("ann", "!leave")
    assert end.post.status == "over" and "4. Ann" in end.text


def test_a_computer_player_waits_by_a_deadline():
    room = seated("ann", room=Room(bot_delay=2000), start=False)
    room.say("ann", "!addbot")
    room.say("ann", "!start")
    if room.prompt().post.prompt:
        room.say("ann", "!check")
    assert room.wait(1.9) == []
    assert room.wait(0.1)[-1].text.startswith("Chipbot")


@pytest.mark.parametrize("game", ["blackjack", "blackjack banter=open", "pokermon", "pokermon quick"])
def test_field_case_16_a_game_that_everyone_abandons_ends(game):
    room = seated("ann", "bob", "cy", game=game)
    room.wait(10 * DAY)
    assert room.heard[-1].post.status == "over"
