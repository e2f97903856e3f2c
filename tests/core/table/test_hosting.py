import pytest

from cardtable.chat import Message
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.tables import Room, mover, play_out, refusal, seated

GROUP = Chat.of_group("test", "group")


@pytest.mark.parametrize("command", ["kick ann", "pause", "resume", "end", "link"])
def test_only_the_host_or_an_admin_may_run_the_table(command):
    assert "Only the host, Ann, or an admin" in refusal(seated("ann", "bob"), "bob", f"!{command}")


@pytest.mark.parametrize("start", [False, True])
def test_field_case_16_a_chat_admin_can_end_the_table(start):
    room = seated("ann", "bob", start=start)
    assert room.say("dee", "!end", admin=True)[0].post.status == "over"
    assert room.records == {}


def test_t7_ending_early_returns_the_stakes_and_counts_no_win():
    room = seated("ann", "bob")
    room.say(mover(room), "!raise 30")
    assert room.say("ann", "!end")[0].text.count("$50") == 2
    assert "rating 1,000" in room.say("ann", "!stats")[0].text
    assert "1 game · 0 wins" in room.say("ann", "!stats")[0].text


def test_a_kicked_player_takes_the_lowest_place_and_cannot_move():
    room = seated("ann", "bob", "cy")
    assert room.say("ann", "!kick @CY")[0].text.startswith("Cy is removed from the table.")
    assert "left this game" in refusal(room, "cy", "!check")
    assert "3. Cy" in room.say("ann", "!end")[0].text


def test_leaving_the_lobby_frees_the_seat_and_the_pokemon():
    room = seated("ann", game="pokermon", start=False)
    room.say("bob", "!join pikachu")
    room.say("bob", "!new pokermon", chat="other")
    assert "Pikachu" in refusal(room, "bob", "!join pikachu", chat="other")
    room.say("bob", "!leave")
    assert [player.name for player in room.table_of().match.players] == ["Ann"]
    assert "Bob (Pikachu) joins" in room.say("bob", "!join pikachu", chat="other")[-1].text


def test_field_case_19_removing_the_bot_closes_the_table_in_silence_and_frees_its_pokemon():
    room = seated("ann", game="pokermon", start=False)
    room.say("bob", "!join pikachu")
    room.say("ann", "!start")
    assert room.give(GROUP.id, Input("removed", GROUP)) == []
    assert room.table_of().match is None
    room.say("bob", "!new pokermon", chat="other")
    assert "Bob (Pikachu) joins" in room.say("bob", "!join pikachu", chat="other")[-1].text


def test_field_cases_2_and_3_an_unreachable_player_is_advised_once_and_gets_their_cards_later():
    room, bob = seated("ann", "bob"), Chat.of_user("test", "bob")
    closed = Input("unreachable", bob, note="Open a chat with me.")
    (advice,) = room.give(GROUP.id, closed)
    assert advice.text.startswith("Bob, I can't message you in private. Open a chat with me.")
    assert not any(span.kind == "card" for line in advice.post.lines for span in line.spans)
    assert room.give(GROUP.id, closed) == []
    (owed,) = room.give(bob.id, Input("reachable", bob))
    assert owed.user == "bob" and "your cards" in owed.text
    assert room.give(bob.id, Input("reachable", bob)) == []
    assert "your cards" in room.say("bob", "start", chat=None)[-1].text


def test_field_case_3_a_private_start_neither_seats_nor_starts():
    room = seated("ann", "bob", start=False)
    for user in ("bob", "cy"):
        room.say(user, "start", chat=None)
    match = room.table_of().match
    assert (match.status, len(match.players)) == ("lobby", 2)


def two_tables():
    room = seated("ann", "bob")
    for user, text in [("ann", "!new pokermon"), ("ann", "!join"), ("cy", "!join"), ("ann", "!start")]:
        room.say(user, text, chat="other")
    return room


def test_a_private_move_goes_to_the_table_that_is_waiting():
    room = two_tables()
    if mover(room) == "ann":
        room.say("ann", "!check")
    if mover(room, "other") != "ann":
        room.say("cy", "!call", chat="other")
    assert {h.chat for h in room.say("ann", "call", chat=None)} == {None, "other"}


def test_when_two_tables_wait_nothing_is_guessed_until_one_is_picked():
    room = two_tables()
    for chat in ("group", "other"):
        if mover(room, chat) != "ann":
            room.say(mover(room, chat), "!call", chat=chat)
    assert "can't tell which" in refusal(room, "ann", "fold", chat=None)
    assert room.say("ann", "table", chat=None)[0].commands == ["table 1", "table 2"]
    assert "no table 3" in refusal(room, "ann", "table 3", chat=None)
    room.say("ann", "table 1", chat=None)
    assert {h.chat for h in room.say("ann", "fold", chat=None)} == {None, "group"}


def test_private_posts_of_a_second_table_say_which_it_is():
    assert two_tables().private("ann")[-1].text.startswith("At Pokermon with Cy\n")


def test_a_game_between_people_moves_the_rating_and_one_against_computers_does_not():
    room = play_out(seated("ann", "bob", game="blackjack quick"))
    top = room.say("cy", "!top")[0].text.splitlines()
    assert [line.partition(": ")[2] for line in top[1:3]] == [
        "1,016 · 1 win in 1 game",
        "984 · 0 wins in 1 game",
    ]
    assert "1 player eaten" in top[3] and "biggest pot $" in top[3]
    room.say("cy", "!play blackjack")
    play_out(room)
    assert room.say("ann", "!stats cy")[0].text.startswith(
        "Cy in this chat: rating 1,000\nMaria's Blackjack: 1 game"
    )
    assert "No game has been finished" in refusal(room, "ann", "!top", chat="other")


def test_history_keeps_the_last_five_hands():
    room = seated("ann", "bob")
    assert "No hand" in refusal(room, "ann", "!history")
    for _ in range(7):
        room.say(mover(room), "!fold")
    lines = room.say("cy", "!history")[0].text.splitlines()
    assert [line.split(".")[0] for line in lines[1:]] == [f"Round {number}" for number in range(3, 8)]


@pytest.mark.parametrize(("option", "drawn"), [("on", True), ("off", False)])
def test_pictures_can_be_turned_off(option, drawn):
    room = seated("ann", "bob", game=f"blackjack quick pictures={option}")
    room.say("ann", "!status")
    assert any(h.post.picture for h in play_out(room).heard) == drawn


def test_an_allow_list_keeps_strangers_from_opening_private_games():
    room, ann = Room(), Chat.of_user("test", "ann")
    (answer,) = room.give(
        ann.id, Input("message", ann, Message("1", None, "ann", "play blackjack"), guest=True)
    )
    assert "operator has chosen" in answer.text
