"""Which of a chat's or a person's tables a command reaches."""

import re
from dataclasses import replace

import pytest

from tests.support.tables import Room, refusal, seated


def standing(room, word):
    return next(
        h.post for h in reversed(room.heard) if h.chat and h.post.prompt and not h.post.aside and word(h.post)
    )


def slow(room):
    return standing(room, lambda post: post.prompt.number < 500_000)


def live(room):
    return standing(room, lambda post: post.prompt.number > 500_000)


def public(heard):
    return "\n".join(each.text for each in heard if each.chat)


def two_games(waiting_at_both):
    """Ann and Bob at a slow Pokermon and a live blackjack. Returns the room and whom the slow one asks."""
    for seed in range(20):
        room = seated("ann", "bob", game="pokermon", room=Room(seed))
        for user, text in [
            ("bob", "!new blackjack banter=off"),
            ("ann", "!join"),
            ("bob", "!join"),
            ("bob", "!start"),
        ]:
            room.say(user, text)
        if (slow(room).prompt.users == live(room).prompt.users) == waiting_at_both:
            return room, slow(room).prompt.users[0]
    raise AssertionError("no such deal")


def turns(room):
    return slow(room).prompt.number, live(room).prompt.number


def test_a_move_goes_to_the_table_that_waits_for_its_sender():
    room, user = two_games(waiting_at_both=False)
    first, second = turns(room)
    room.say(user, "!call")
    assert turns(room) == (first + 1, second)


@pytest.mark.parametrize("carries_game", [True, False])
def test_a_button_goes_to_its_own_table_even_with_only_its_turn(carries_game):
    room, user = two_games(waiting_at_both=True)
    first, second = turns(room)
    check = live(room).buttons[0]
    room.press(user, check if carries_game else replace(check, game=""))
    assert turns(room) == (first, second + 1)


@pytest.mark.parametrize("chat", ["group", None])
def test_a_move_that_fits_both_is_asked_about_and_one_tap_plays_it(chat):
    room, user = two_games(waiting_at_both=True)
    first, second = turns(room)
    (question,) = room.say(user, "!raise 10", chat=chat)
    assert turns(room) == (first, second)
    assert question.commands == ["table 1 raise 10", "table 2 raise 10"]
    assert "bets $10" in public(room.press(user, question.post.buttons[1], chat=chat))
    assert turns(room) == (first, second + 1)


def test_the_questions_buttons_say_what_they_play_and_last_only_for_that_turn():
    room, user = two_games(waiting_at_both=True)
    fold = room.say(user, "!fold")[0].post.buttons[0]
    assert fold.label == "fold → 1. Pokermon"
    room.say(user, "!table 1 raise 200")
    room.say(slow(room).prompt.users[0], "!table 1 raise 600")
    before = turns(room)
    assert "That turn is over" in room.press(user, fold)[0].text
    assert turns(room) == before


def test_a_move_of_only_one_game_goes_there():
    room, user = two_games(waiting_at_both=True)
    assert "isn't a move in" not in public(room.say(user, "!hit"))


def test_end_goes_to_the_game_that_its_sender_hosts_and_an_admin_is_asked():
    room, _ = two_games(waiting_at_both=True)
    assert "which one" in refusal(room, "cy", "!end", admin=True)
    assert "on its own" in refusal(room, "cy", "!table 2 end turn", admin=True)
    room.say("bob", "!end")
    assert room.table_of().match.game == "pokermon"
    assert '"game":"blackjack"' in room.say("cy", "!proof")[0].post.file.text
    assert "Blackjack" in room.say("cy", "!top")[0].text


def test_field_case_38_two_tables_with_the_same_people_are_named_by_their_chats():
    room = Room()
    for chat, title in (("a", "Family"), ("b", "Work / Cards")):
        for user, text in [("ann", "!new blackjack"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
            room.say(user, text, chat=chat, title=title)
    assert room.private("ann")[-1].text.startswith("At Maria's Blackjack in Work / Cards")
    listing = room.say("ann", "table", chat=None)[0].text
    assert "1. Maria's Blackjack in Family" in listing and "2. Maria's Blackjack in Work / Cards" in listing


def test_the_question_stays_in_the_group_since_private_tables_have_other_numbers():
    room = Room()
    room.edits.add("test")
    seated("ann", "bob", game="pokermon", room=room)
    room.say("bob", "!new blackjack")
    (question,) = room.say("ann", "!end", admin=True)
    assert (question.chat, question.commands) == ("group", ["table 1 end", "table 2 end"])


def test_field_case_35_an_old_button_that_carries_only_its_turn_does_nothing_at_a_linked_table():
    room = seated("ann", "bob")
    old = replace(next(button for button in room.prompt().post.buttons if button.command == "fold"), game="")
    room.say("ann", "!end")
    room.say("cy", "!new blackjack banter=off", chat="far")
    code = re.search(r"!link (\w+)", room.say("cy", "!link", chat="far")[0].text)[1]
    for user, text in [("ann", f"!link {code}"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
        room.say(user, text)
    assert "That turn is over" in public(room.press(room.prompt().post.prompt.users[0], old))


def slow_and_live():
    """Ann hosts a slow game with Bob, and plays in the live one that Cy hosts in the same chat."""
    room = seated("ann", "bob", game="pokermon")
    room.say("cy", "!new holdem")
    for user, text in (("ann", "!join"), ("cy", "!join"), ("cy", "!start")):
        room.say(user, text)
    return room, lambda: room.table(room.table_of().second)[0].match


def test_a_host_who_also_plays_live_is_asked_before_the_slow_game_ends():
    room, live = slow_and_live()
    (question,) = room.say("ann", "!end")
    assert question.commands == ["table 1 end", "table 2 end"]
    assert room.table_of().match and live()


def test_sitout_and_back_go_to_the_game_that_has_them():
    room, live = slow_and_live()
    room.say("ann", "!sitout")
    assert live().players[0].away
    room.say("ann", "!back")
    assert not live().players[0].away


def test_a_newcomer_is_told_of_the_game_that_still_takes_players_and_joins_it():
    room, live = slow_and_live()
    assert "!join" in room.say("dee", "!table 2 call")[0].text
    room.say("dee", "!join")
    assert [player.name for player in live().players] == ["Ann", "Cy", "Dee"]


def test_join_reaches_the_slow_game_just_after_the_live_one_has_closed():
    room, _ = slow_and_live()
    room.say("cy", "!end")
    assert "no game" not in room.say("dee", "!join")[0].text
