import re

import pytest

from tests.support.tables import Room, play_out, refusal, seated

FAR = {"chat": "far", "platform": "other"}


def code_from(room):
    return re.search(r"!link (\w+)", room.say("ann", "!link")[0].text)[1]


def linked(game="blackjack banter=off", start=True):
    room = Room()
    room.say("ann", f"!new {game}")
    room.say("bob", f"!link {code_from(room).lower()}", **FAR)
    room.say("ann", "!join")
    room.say("bob", "!join", **FAR)
    if start:
        room.say("ann", "!start")
    return room


def bobs_turn(room):
    if room.prompt().post.prompt:
        room.say("ann", "!check")
    return room


@pytest.mark.parametrize("game", ["blackjack quick", "pokermon quick"])
def test_linked_chats_play_one_game_and_both_keep_its_record(game):
    room = play_out(linked(game))
    assert room.prompt().text == room.prompt("far").text
    assert {(h.platform, h.user) for h in room.heard if h.user} == {("test", "ann"), ("other", "bob")}
    for command in ("!top", "!history", "!proof"):
        assert room.say("bob", command, **FAR)[0].text == room.say("ann", command)[0].text


def test_only_the_chat_of_the_player_asked_gets_the_buttons_and_the_mention():
    room = bobs_turn(linked())
    here, there = room.prompt().post, room.prompt("far").post
    assert (here.prompt, here.buttons, there.prompt.users) == (None, (), ("bob",))
    assert [any(span.user for line in post.lines for span in line.spans) for post in (here, there)] == [
        False,
        True,
    ]


def test_flavour_is_relayed_with_its_speaker_and_talk_and_refusals_are_not():
    room = bobs_turn(linked())
    assert room.say("bob", "good luck all", **FAR) == []
    assert [h.chat for h in room.say("bob", "!raise 9999", **FAR)] == ["far"]
    posts = room.say("bob", "!raise 5 winks", **FAR)
    assert [(h.chat, h.post.lines[0].kind) for h in posts] == [("group", "flavour"), ("far", "echo")]
    assert posts[0].text.startswith("Bob: winks\nBob bets $5.")


def test_the_same_id_on_another_platform_is_another_person():
    assert "no seat" in refusal(linked(), "ann", "!fold", **FAR)


def test_an_admin_of_a_guest_chat_cannot_end_the_game():
    assert "the chat that opened the game" in refusal(linked(), "bob", "!end", admin=True, **FAR)


def test_a_dead_platform_costs_its_player_no_turn():
    room = linked(start=False)
    room.down.add("other")
    room.say("ann", "!start")
    bobs_turn(room)
    assert room.wait(3600) == []
    room.bring_back("other")
    assert "Bob checks" in room.say("bob", "!check", **FAR)[0].text


def test_a_dead_platform_does_not_hold_up_banter():
    room = bobs_turn(linked("blackjack banter=open"))
    room.down.add("other")
    room.say("bob", "!fold", **FAR)
    assert "Round 2" in room.wait(10)[-1].text


def test_a_wrong_used_or_expired_code_is_refused():
    room = Room()
    room.say("ann", "!new blackjack")
    used, expired = code_from(room), code_from(room)
    room.say("bob", f"!link {used}", **FAR)
    answers = [room.say("cy", f"!link {code}", chat="third") for code in ("AAAAAAAA", used)]
    room.wait(601)
    answers.append(room.say("cy", f"!link {expired}", chat="third"))
    assert all("wrong, used or expired" in answer.text for (answer,) in answers)
    assert len(room.table_of().chats) == 2


def test_a_code_does_not_outlive_its_game():
    room = Room()
    room.say("ann", "!new blackjack")
    code = code_from(room)
    room.say("ann", "!end")
    room.say("cy", "!new blackjack")
    assert "has closed" in room.say("bob", f"!link {code}", **FAR)[0].text
    assert room.table_of("far", "other").linked_to is None


def test_guessing_is_limited_for_a_user_and_for_a_chat():
    room = Room()
    room.say("ann", "!new blackjack")
    for guess in range(5):
        room.say("bob", f"!link GUESS{guess}", **FAR)
    code = code_from(room)
    assert "Too many wrong codes" in refusal(room, "cy", f"!link {code}", **FAR)
    assert "Too many wrong codes" in refusal(room, "bob", f"!link {code}", chat="third", platform="other")
    room.wait(601)
    assert "now shares this table" in room.say("bob", f"!link {code_from(room)}", **FAR)[0].text


def test_a_chat_with_a_game_cannot_link():
    room = Room()
    room.say("ann", "!new blackjack")
    room.say("bob", "!new blackjack", **FAR)
    assert "only an idle chat" in refusal(room, "bob", f"!link {code_from(room)}", **FAR)


def test_unlinking_takes_a_chat_and_its_players_away():
    room = linked(start=False)
    assert "Only the host" in refusal(room, "bob", "!unlink", **FAR)
    room.say("bob", "!unlink", admin=True, **FAR)
    assert [player.name for player in room.table_of().match.players] == ["Ann"]
    assert "no game here" in refusal(room, "bob", "!status", **FAR)


def test_again_keeps_the_link_and_a_new_game_drops_it():
    room = linked()
    room.say("ann", "!end")
    assert {h.chat for h in room.say("bob", "!again", **FAR)} == {"group", "far"}
    room.say("bob", "!end", **FAR)
    assert {h.chat for h in room.say("bob", "!new pokermon", **FAR)} == {"far"}
    assert {h.chat for h in room.say("ann", "!again")} == {"group"}


def test_no_turn_number_of_a_chats_last_game_fits_a_linked_one_or_the_other_way_round():
    room = Room()
    for user, text in (("cy", "!new blackjack"), ("cy", "!join"), ("dee", "!join"), ("cy", "!start")):
        room.say(user, text, chat="guest")
    old = room.prompt("guest").post.prompt.number
    room.say("cy", "!end", chat="guest")
    seated("ann", "bob", room=room)
    room.say("cy", f"!link {code_from(room)}", chat="guest")
    shared = room.prompt().post.prompt.number
    room.say("ann", "!unlink")
    assert old < shared < room.table_of("guest").turn


def test_an_admin_of_the_tables_own_chat_can_end_a_game_that_a_guest_opened():
    room = linked()
    room.say("ann", "!end")
    room.say("bob", "!again", **FAR)
    room.say("cy", "!end", admin=True)
    assert room.table_of().match is None


def test_nextgame_pings_in_a_guest_chat_too():
    room = linked()
    room.say("dee", "!nextgame", **FAR)
    room.say("ann", "!end")
    assert [h.chat for h in room.say("ann", "!again") if "Dee: a table of" in h.text] == ["far"]
