"""On a platform that edits messages, a hand is one message, and only the player who is needed is pinged."""

import random
import re

import pytest

from cardtable.chat import plain_text
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.screen import board, drawn, editing_room, new_messages, screen, tap
from tests.support.tables import Room, seated

SIX = ("ann", "bob", "cy", "dee", "eve", "fay")
DAY = 86400


def playing(*users, game="blackjack banter=off", **more):
    return seated(*users, game=game, room=editing_room(**more))


def asked(room):
    return board(room).heard.post.prompt.users[0]


def move_meekly(room):
    commands = [button.command for button in board(room).buttons]
    return room.press(
        asked(room), board(room).buttons[commands.index(meekest(commands))], popup=bool(room.popups)
    )


def meekest(commands):
    return next(each for each in ("check", "call", "stand", "pass", "fold", *commands) if each in commands)


def play_a_hand(room):
    """Returns the number of moves."""
    hands, moves = len(room.history(Chat.of_group("test", "group").id)), 0
    while len(room.history(Chat.of_group("test", "group").id)) == hands:
        move_meekly(room)
        moves += 1
    return moves


def shut_private_chat(room, user):
    notice = Input("unreachable", Chat.of_user("test", user), note="Accept my invitation.")
    return room.give(Chat.of_group("test", "group").id, notice)


def test_a_lobby_is_one_message_with_its_seats_and_its_seal():
    room = seated(*SIX, room=editing_room(), start=False)
    (lobby,) = new_messages(room)
    assert "Ann, Bob, Cy, Dee, Eve, Fay" in lobby.text
    room.say("bob", "!luck clover")
    room.say("ann", "!start")
    record, hand = screen(room)
    assert "SHA-256" in record.text and "clover" in record.text
    assert not record.buttons and hand.buttons


@pytest.mark.parametrize("game", ["blackjack", "pokermon quick seats=6"])
def test_a_hand_of_six_is_one_silent_message_and_one_edit_a_move(game):
    room = playing(*SIX, game=game, popups=True)
    messages, posts = len(new_messages(room)), sum(heard.chat == "group" for heard in room.heard)
    moves = play_a_hand(room) + play_a_hand(room)
    fresh = new_messages(room)[messages:]
    assert 1 <= len(fresh) <= 2 and not any(each.loud for each in fresh)
    assert sum(heard.chat == "group" for heard in room.heard) - posts <= moves + 2
    assert not any(each.loud for user in SIX for each in screen(room, user=user))


def test_the_board_has_the_seats_the_last_moves_the_deadline_and_a_way_to_raise():
    room = playing("ann", "bob", "cy", popups=True)
    first = asked(room).title()
    tap(room, "Pot")
    post = board(room).heard.post
    for part in ("Ann", "Bob", "Cy", "Pot $12", f"{first} bets $6", "90 seconds, until", "Another amount"):
        assert part in board(room).text
    assert post.deadline == room.now // 1000 + 90
    assert post.picture and len(post.picture.seats) == 3
    assert not any(span.kind == "mention" for line in post.lines for span in line.spans)


def test_old_moves_scroll_away_and_the_record_keeps_the_result():
    room = playing(*SIX)
    for _ in range(6):
        move_meekly(room)
    assert board(room).text.count(" checks.") == 4
    play_a_hand(room)
    record = screen(room)[-2]
    assert record.text.startswith("Round 1") and "Showdown" in record.text and not record.buttons


def test_banter_stays_readable_however_long_it_is():
    room = playing(*SIX, game="blackjack")
    play_a_hand(room)
    before = len(new_messages(room))
    for number in range(6):
        room.say(asked(room), f"!say speech {number} " + "la " * 50)
    everything = drawn(screen(room))
    assert all(everything.count(f"speech {number} ") == 1 for number in range(6))
    assert everything.count("Showdown") == 1
    assert len(new_messages(room)) - before <= 3


def test_a_battles_report_gets_a_message_and_the_board_follows_below_it():
    room = playing("ann", "bob", "cy", game="pokermon quick")
    challenger = asked(room)
    room.say(challenger, "!challenge " + ("ann" if challenger != "ann" else "bob"))
    room.say(asked(room), "!auto")
    room.say(asked(room), "!auto")
    *_, report, below = screen(room)
    assert (report.text.count(" challenges "), report.text.count(" orders ")) == (1, 2)
    assert "wins the battle" in below.text and " challenges " not in below.text
    play_a_hand(room)
    assert sum("wins the battle" in each.text for each in screen(room)) == 1
    assert screen(room)[-1].key == board(room).key


def test_status_brings_the_board_down():
    room = playing("ann", "bob")
    room.say("cy", "!rules")
    room.say("cy", "!status")
    assert [bool(each.key) for each in screen(room)] == [False, False, True]


def test_a_refusal_or_a_menu_makes_no_public_message():
    room = playing("ann", "bob", popups=True)
    before, who = len(new_messages(room)), asked(room)
    room.say(who, "!raise 10.50")
    assert "whole dollars" in board(room).text and "whole dollars" in screen(room, user=who)[-1].text
    (menu, _) = tap(room, "All in")
    assert menu.post.aside and menu.post.prompt.users == (who,)
    room.say("cy", "!fold")
    assert len(new_messages(room)) == before
    room.wait(11)
    move_meekly(room)
    assert "↪" not in board(room).text


def test_with_no_popups_a_menu_opens_in_private_and_goes_with_the_turn():
    room = playing("ann", "bob")
    who = asked(room)
    (menu,) = tap(room, "All in")
    assert menu.user == who and "Are you sure?" in menu.text
    room.press(who, menu.post.buttons[0], chat=None)
    assert "all in" in board(room).text
    assert not any(each.buttons for each in screen(room, user=who))


def test_a_player_is_nudged_in_private_only_after_15_seconds():
    room = playing("ann", "bob")
    who = asked(room)
    assert room.wait(14) == []
    (nudge,) = room.wait(1)
    assert (nudge.user, nudge.post.quiet) == (who, False) and "your cards" in nudge.text.lower()
    room.press(who, nudge.post.buttons[0], chat=None)
    assert asked(room) != who
    assert not any(each.buttons or each.key for each in screen(room, user=who))


def test_a_short_clock_nudges_at_a_third():
    room = playing("ann", "bob", game="blackjack clock=9s")
    assert room.wait(2.9) == []
    assert [heard.user for heard in room.wait(0.1)] == [asked(room)]


def test_with_no_private_chat_the_nudge_is_a_mention_that_is_removed():
    room = playing("ann", "bob")
    who, before = asked(room), len(screen(room))
    shut_private_chat(room, who)
    assert "I can't message you in private. Accept my invitation." in board(room).text
    (nudge,) = room.wait(15)
    assert [span.user for span in nudge.post.lines[0].spans if span.kind == "mention"] == [who]
    move_meekly(room)
    assert len(screen(room)) == before
    room.give(Chat.of_user("test", who).id, Input("reachable", Chat.of_user("test", who)))
    assert "can't message" not in board(room).text


def test_where_a_popup_shows_the_cards_no_private_chat_is_no_fault():
    room = playing("ann", "bob", popups=True)
    shut_private_chat(room, "ann")
    assert "can't message" not in drawn(screen(room))


def test_at_the_slow_pace_the_nudge_and_both_reminders_are_private():
    room = playing("ann", "bob", game="pokermon")
    who, public = asked(room), len(new_messages(room))
    room.wait(2.9 * DAY)
    pings = [each for each in new_messages(room, user=who) if each.loud]
    assert len(pings) == 3 and len(new_messages(room)) == public
    assert all(each.buttons and each.heard.post.deadline and "to call" in each.text for each in pings)
    assert "12 hours left" in pings[-1].text and "⏱ 12 hours, until" in pings[-1].text
    assert sum(bool(each.buttons) for each in screen(room, user=who)) == 1


def test_an_outage_pings_no_idle_slow_game():
    room = playing("ann", "bob", game="pokermon")
    room.wait(3600)
    heard = room.give(Chat.of_group("test", "group").id, Input("repeat", note="test"))
    assert all(each.post.quiet for each in heard)


def test_a_whole_game_can_be_played_from_private():
    room = playing("ann", "bob", game="blackjack quick banter=off")
    while asked(room) != "ann":
        move_meekly(room)
    room.wait(15)
    while room.table_of().match:
        if asked(room) == "bob":
            move_meekly(room)
            continue
        (turn,) = [each for each in screen(room, user="ann") if each.buttons]
        commands = [button.command for button in turn.buttons]
        room.press("ann", turn.buttons[commands.index(meekest(commands))], chat=None)
    assert "Final places" in drawn(screen(room, user="ann"))


def test_board_off_and_platforms_that_cannot_edit_keep_a_post_for_each_move():
    def stream(room):
        for _ in range(12):
            post = room.prompt().post
            room.press(post.prompt.users[0], post.buttons[0])
        assert not any(heard.post.live or heard.post.quiet for heard in room.heard)
        return room.transcript()

    off = "blackjack board=off"
    assert stream(playing("ann", "bob", game=off)) == stream(seated("ann", "bob", game=off, room=Room()))


def test_a_forgotten_name_leaves_the_board():
    room = playing("ann", "bob", "zelda")
    for _ in range(3):
        move_meekly(room)
    room.say("zelda", "!forget", chat=None)
    room.say("zelda", "!forget yes", chat=None)
    assert "Zelda" not in room.stored[Chat.of_group("test", "group").id][0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["blackjack quick", "pokermon quick"])
def test_random_play_leaves_no_dead_buttons_and_fits_a_caption(game, seed):
    room, chance = playing("ann", "bob", "cy", "dee", game=game, seed=seed, popups=True), random.Random(seed)
    post = board(room).heard.post
    while room.table_of().match:
        if chance.random() < 0.1:
            room.wait(20)
            menus = []
        else:
            heard = room.press(post.prompt.users[0], chance.choice(post.buttons), popup=True)
            menus = [each.post for each in heard if each.chat and each.post.aside and each.post.prompt]
        post = menus[0] if menus else board(room).heard.post if room.table_of().match else None
    *records, result = screen(room)
    assert "Final places" in result.text
    assert not any(each.buttons or each.key for each in records)
    for heard in room.heard:
        if heard.post.live and heard.post.picture:
            assert len(plain_text(line for line in heard.post.lines if line.kind != "hint")) <= 1024
    assert (room.table_of().boards, room.table_of().nudges) == ({}, [])


def test_a_board_lists_the_stacks_once_and_a_stream_has_them_under_every_prompt():
    assert board(playing("ann", "bob")).text.count("$48") == 2
    assert seated("ann", "bob").prompt().text.count("$48") == 2


def test_a_player_with_no_chips_finds_rebuy_on_the_board_while_others_play():
    room = playing("ann", "bob", "cy", game="holdem cash")
    for move in ("allin", "allin", "fold"):
        room.say(asked(room), f"!{move}")
    assert "Bob $0: may rebuy" in board(room).text
    (rebuy,) = [button for button in board(room).heard.post.extras if button.label == "Rebuy $200"]
    room.press("bob", rebuy)
    assert "Bob $0: may rebuy" not in board(room).text
    assert "Rebuy $200" not in [button.label for button in board(room).heard.post.extras]


@pytest.mark.parametrize("game", ["holdem quick", "omaha quick", "pokermon quick"])
def test_the_question_under_a_live_table_does_not_repeat_its_cards(game):
    room = playing("ann", "bob", game=game)
    for _ in range(2):
        move_meekly(room)
    lines = board(room).text.splitlines()
    (question,) = [line for line in lines if "your move" in line]
    assert any(re.search("[♠♥♦♣]", line) for line in lines) and not re.search("[♠♥♦♣]", question)
