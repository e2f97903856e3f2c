"""Seasons, and the chats in which a game counts."""

import re

from tests.support.tables import Room, mover, refusal, seated


def win(room, winner, loser, game="blackjack banter=off", **where):
    for user, text in [(winner, f"!new {game}"), (winner, "!join"), (loser, "!join"), (winner, "!start")]:
        room.say(user, text, **where)
    room.say(loser, "!leave", **where)
    return room


def answer(room, text, user="ann", **more):
    return room.say(user, text, **more)[0].text.splitlines()


def test_top_shows_the_season_by_game_and_top_all_one_list():
    room = win(win(Room(), "ann", "bob"), "bob", "cy", game="holdem")
    assert [line for line in answer(room, "!top") if "biggest pot" not in line] == [
        "Maria's Blackjack · This season",
        "1. Ann: 1,016 · 1 win in 1 game",
        "2. Bob: 1,001 · 0 wins in 1 game",
        "Texas hold'em · This season",
        "1. Bob: 1,001 · 1 win in 1 game",
        "2. Cy: 983 · 0 wins in 1 game",
    ]
    assert answer(room, "!top holdem")[0] == "Texas hold'em · This season"
    assert answer(room, "!top all")[:3] == [
        "This chat's best, by rating",
        "1. Ann: 1,016 · 1 win in 1 game",
        "2. Bob: 1,001 · 1 win in 2 games",
    ]


def test_a_cash_game_is_ranked_by_net_chips_and_moves_no_rating():
    room = seated("ann", "bob", game="holdem cash")
    loser = mover(room)
    room.say(loser, "!fold")
    room.say("ann", "!end")
    winner = ({"ann", "bob"} - {loser}).pop()
    assert answer(room, "!top")[:3] == [
        "Texas hold'em, cash games · This season",
        f"1. {winner.title()}: +$1 in 1 game",
        f"2. {loser.title()}: −$1 in 1 game",
    ]
    assert "rating 1,000" in answer(room, "!stats")[0]
    assert f"{winner.title()} is the champion, with +$1" in answer(room, "!season new", admin=True)[1]


def test_a_new_season_crowns_the_winners_starts_afresh_and_keeps_the_old_one():
    room = win(Room(), "ann", "bob")
    first = answer(room, "!top")
    assert answer(room, "!season new Winter <b>", admin=True) == [
        "Season 1 is over.",
        "👑 Maria's Blackjack: Ann is the champion, with 1 win.",
        "Season 2 (Winter <b>) starts now. !season 1 shows the last one.",
    ]
    assert "no finished games" in refusal(room, "ann", "!top")
    win(room, "bob", "ann")
    assert answer(room, "!top")[1:3] == ["1. Bob: 1,016 · 1 win in 1 game", "2. Ann: 984 · 0 wins in 1 game"]
    assert answer(room, "!season 1") == [line.replace("This season", "Season 1") for line in first]
    assert "1 win in 2 games" in answer(room, "!top all")[1]
    assert answer(room, "!stats")[-1] == "Season 2 (Winter <b>): rating 984 · 0 wins in 1 game"
    room.say("ann", "!season new", admin=True)
    assert answer(room, "!season winter b")[1].startswith("1. Bob")


def test_only_an_admin_starts_a_season_and_a_second_tap_starts_no_other():
    room = win(Room(), "ann", "bob")
    assert "Only an admin" in refusal(room, "ann", "!season new")
    room.say("ann", "!season new", admin=True)
    assert "no finished games" in refusal(room, "ann", "!season new", admin=True)
    assert "no season 7" in refusal(room, "ann", "!season 7")


def test_a_game_that_spans_two_seasons_counts_in_the_one_it_ends_in():
    room = seated("ann", "bob", room=win(Room(), "cy", "dee"))
    room.say("cy", "!season new", admin=True)
    room.say("bob", "!leave")
    assert answer(room, "!top")[1].startswith("1. Ann: 1,016")


def test_a_forum_sees_its_topics_together():
    room = Room()
    for topic, loser in (("f/1", "bob"), ("f/2", "cy")):
        win(room, "ann", loser, chat=topic, forum="f")
    win(room, "dee", "ann", chat="g/1", forum="g")
    together = answer(room, "!top topics", chat="f/3", forum="f")
    assert together[1] == "1. Ann: 1,032 · 2 wins in 2 games" and len(together) == 4
    assert "isn't a topic" in refusal(room, "ann", "!top topics", chat="plain")


def test_field_case_36_a_game_counts_only_in_chats_from_which_someone_played():
    room = seated("ann", "bob")
    code = re.search(r"!link (\w+)", room.say("ann", "!link")[0].text)[1]
    room.say("ann", f"!link {code}", chat="big")
    room.say("bob", "!leave")
    assert "1 win" in answer(room, "!top")[1]
    assert "No game has been finished" in room.say("cy", "!top", chat="big")[0].text


def test_field_case_28_a_past_players_whole_name_beats_the_start_of_a_seated_one():
    room = seated("alice", "bob", room=win(win(Room(), "al", "bob"), "alice", "bob"))
    assert answer(room, "!stats Al")[0].startswith("Al in this chat")
    assert answer(room, "!stats Ali")[0].startswith("Alice in this chat")
