"""A page is a second view of a seat: who is let in, what each is sent, and what the chat is spared."""

import json
import random

import pytest

from cardtable.table.handlers.web import MOST_WATCHERS
from cardtable.table.model.page_keys import Address, Role, chat_key
from cardtable_workers.runtime.wiring import installed_games
from tests.support.pages import ALIVE, PagedRoom
from tests.support.tables import Room, mover, seated
from tests.support.web import link_in, text_of

USERS = ("ann", "bob", "cy")


def playing(game="holdem", *, board=False, start=True):
    room = PagedRoom()
    if board:
        room.edits.add("test")
        room.popups.add("test")
    seated(*USERS, game=game, room=room, start=start)
    room.say("ann", "!web")
    return room


def tabs_of(room):
    return {user: room.open(user) for user in USERS}


def asked(tabs):
    return next(tab for tab in tabs.values() if tab.you.get("offers"))


def move_meekly(tab):
    commands = [offer["command"] for offer in tab.you["offers"]]
    return tab.move(next(each for each in ("check", "call", *commands) if each in commands))


def in_the_group(posts):
    return [heard for heard in posts if heard.chat == "group"]


def test_web_is_answered_only_in_private():
    (heard,) = playing().say("bob", "!web")
    assert heard.user == "bob" and "https://cards.example/#link=" in heard.text


def test_a_personal_link_is_stored_only_as_a_digest():
    room = playing()
    secret = link_in(room.say("bob", "!web")[0].text)[20:]
    assert secret not in repr((room.stored, room.records))


def test_with_the_web_off_the_command_says_so_and_nothing_links_to_it():
    room = seated(*USERS, game="holdem", room=Room())
    assert "operator" in room.say("bob", "!web")[0].text
    assert "http" not in room.transcript() and not room.table_of().page_secret


def test_the_lobby_links_to_a_page_that_only_watches():
    room = playing(start=False)
    address = Address.read(link_in(next(heard.text for heard in room.heard if "#table=" in heard.text)))
    watcher = room.open("dee", address)
    assert watcher.you is None and len(watcher.table["scene"]["seats"]) == 3
    assert "only watching" in watcher.answer("join")
    assert len(room.table_of().match.players) == 3


def test_the_watchers_link_gives_a_signed_in_player_their_own_seat():
    room = playing()
    assert room.open("bob", room.address(Role.WATCHER)).you["seat"] == 1


def test_a_user_of_another_platform_with_the_same_id_only_watches():
    assert playing().open("bob", platform="other").you is None


@pytest.mark.parametrize("role", Role)
def test_a_wrong_key_gets_nothing(role):
    room = playing()
    tab = room.open("ann", Address(role + "0" * 24, room.table_of().id))
    tab.send("leave")
    assert {name for frame in tab.frames for name in frame} == {"closed", "done"}
    assert not room.table_of().pages and not room.table_of().match.players[0].gone


def test_a_table_takes_only_so_many_watchers_and_always_its_players():
    room = playing()
    for _ in range(MOST_WATCHERS):
        room.open()
    assert room.open().frames == [{"closed": "too_many_watchers"}]
    assert room.open("bob").you["seat"] == 1


def test_one_move_is_made_in_the_chat_and_the_next_on_the_page():
    room = playing()
    tabs = tabs_of(room)
    first = asked(tabs)
    room.say(first.user, "!raise 200")
    move_meekly(asked(tabs))
    move_meekly(asked(tabs))
    assert all(tab.table["scene"]["pots"] == [600] for tab in tabs.values())
    assert "raises to $200" in tabs["cy"].news


def test_a_move_for_a_turn_that_is_over_is_refused_on_the_page_alone():
    room = playing()
    tab = asked(tabs_of(room))
    turn = tab.table["turn"]
    tab.move("call")
    assert tab.send("fold", turn=turn) == []
    assert tab.frames[-1].keys() == {"done", "answer"} and "folds" not in tab.news


def test_an_answer_goes_to_the_page_that_asked_and_to_no_chat():
    room = playing()
    tabs, second = tabs_of(room), room.open("ann")
    frames = len(second.frames)
    assert tabs["ann"].send("rules") == []
    assert "blind" in text_of(tabs["ann"].frames[-1]["answer"]["lines"]) and len(second.frames) == frames


def test_an_export_goes_to_the_page_that_asked_and_to_no_chat():
    tabs = tabs_of(playing())
    for _ in range(2):
        asked(tabs).move("fold")
    frames = len(tabs["ann"].frames)
    assert tabs["bob"].send("export") == [] and len(tabs["ann"].frames) == frames
    assert tabs["bob"].frames[-1]["answer"]["file"]["text"].count("????") == 2


def test_a_move_in_advance_is_ticked_and_sends_the_others_no_frame():
    room = playing()
    tabs, watcher = tabs_of(room), room.open()
    waiting = next(tab for tab in tabs.values() if tab.you.get("advance"))
    others = [tab for tab in (*tabs.values(), watcher) if tab is not waiting]
    before = [len(tab.frames) for tab in others]
    waiting.send(waiting.you["advance"][0]["command"])
    assert [offer.get("chosen", False) for offer in waiting.you["advance"]][:2] == [True, False]
    assert [len(tab.frames) for tab in others] == before


def test_talk_reaches_every_page_and_no_chat():
    room = playing()
    tabs, watcher = tabs_of(room), room.open()
    assert tabs["bob"].send("fold, Ann! **now**", "talk") == []
    assert watcher.news == "Bob: fold, Ann! **now**"


def test_talk_under_a_players_name_is_told_from_the_players_own():
    room = playing()
    bob, stranger = room.open("bob"), room.open("Bob")
    for tab in (bob, stranger):
        tab.send("I have aces", "talk")
    assert [frame["news"][0]["speaker"] for frame in bob.frames[-2:]] == [1, None]


def test_a_page_is_told_of_the_language_that_its_person_chooses_in_private():
    room = playing()
    tabs = tabs_of(room)
    room.say("bob", "!language de", chat=None)
    assert tabs["bob"].frames[-1]["language"] == room.open("bob").frames[-1]["language"] == "de"
    others = (tabs["ann"], room.open("bob", language="de"), room.open("cy", language="ru"))
    assert not any("language" in frame for tab in others for frame in tab.frames)


def test_a_language_that_is_picked_on_the_page_is_the_persons_own_and_not_the_chats():
    room = playing()
    room.say("bob", "!language de", chat=None)
    assert "language" not in room.open("bob", language="es", chooses_language=True).frames[-1]
    assert "Español" in room.say("bob", "!language", chat=None)[0].text.splitlines()[0]
    assert "English" in room.say("ann", "!language")[0].text.splitlines()[0]


def test_an_events_button_is_shown_only_to_those_who_could_press_it():
    tabs = tabs_of(playing("blackjack banter=off"))
    for _ in range(2):
        asked(tabs).move("fold")
    (winner,) = [tab for tab in tabs.values() if "extras" in tab.frames[-1]]
    winner.send(winner.frames[-1]["extras"][0]["command"])
    assert f"{winner.user.title()} shows" in tabs["ann"].news


@pytest.mark.parametrize("board", [False, True])
def test_while_everyone_looks_at_the_page_the_chat_hears_only_how_a_hand_ends(board):
    room = playing(board=board)
    tabs = tabs_of(room)
    posts = []
    while tabs["ann"].table["hand"] == 0:
        assert not posts
        posts = in_the_group(move_meekly(asked(tabs)))
    assert any("wins" in heard.text or "split" in heard.text for heard in posts)


def test_a_player_who_looks_away_on_their_turn_is_asked_in_the_chat():
    room = playing()
    tabs = tabs_of(room)
    move_meekly(asked(tabs))
    tab = asked(tabs)
    assert in_the_group(tab.look(away=True))[0].post.prompt.users == (tab.user,)


def test_a_player_with_the_page_in_view_is_not_nudged():
    room = playing(board=True)
    tab = room.open(mover(room))
    assert not [heard for heard in room.wait(20) if heard.user == tab.user or not heard.post.quiet]


def test_the_pages_of_a_killed_web_process_no_longer_hold_back_a_nudge():
    room = playing(board=True)
    user = mover(room)
    room.open(user)
    del room.records[ALIVE]
    assert any(heard.user == user and not heard.post.quiet for heard in room.wait(20))
    assert not room.table_of().pages


def test_the_clock_runs_from_when_the_page_has_the_prompt():
    room = playing()
    tabs = tabs_of(room)
    move_meekly(asked(tabs))
    late = asked(tabs)
    assert late.table["clock"] == {"left": 90_000, "length": 90_000}
    room.wait(89)
    assert asked(tabs) is late
    room.wait(2)
    assert f"{late.user.title()} is out of time" in late.news


def test_a_forgotten_players_page_is_closed():
    room = playing()
    tab = room.open("bob")
    room.say("bob", "!forget", chat=None)
    room.say("bob", "!forget yes", chat=None)
    assert tab.frames[-1] == {"closed": "moved"} and not room.table_of().pages


def test_an_unlinked_chats_pages_are_closed_and_its_links_stop_working():
    room = playing(start=False)
    code = room.say("ann", "!link")[0].text.split("!link ")[1].split()[0]
    room.say("dee", f"!link {code}", chat="other")
    address = room.address(Role.WATCHER, chat="other")
    tab = room.open(address=address)
    assert tab.table["status"] == "lobby"
    room.say("ann", "!unlink")
    assert tab.frames[-1] == {"closed": "moved"}
    assert room.open(address=address).frames == [{"closed": "no_table"}]


def faces_in(value):
    """Every card in a piece of JSON, in lines or in scenes."""
    text = json.dumps(value, ensure_ascii=False)
    return {rank + suit for rank in [*"23456789JQKA", "10"] for suit in "♠♥♦♣" if rank + suit in text}


@pytest.mark.parametrize("game", installed_games())
def test_a_page_shows_no_card_that_its_viewer_could_not_see_in_the_chat(game):
    """Nobody looks at their page, so the chat and each private chat get their usual posts to compare with."""
    room, chance = playing(f"{game} quick"), random.Random(1)
    tabs, watcher = tabs_of(room), room.open()
    for tab in tabs.values():
        tab.look(away=True)
    for _ in range(60):
        if watcher.table["status"] != "playing":
            break
        tab = asked(tabs)
        offers = [each["command"] for each in tab.you["offers"] if not each["command"].startswith("ask ")]
        posts = tab.move(chance.choice([each for each in offers if each != "allin"]))
        public = [heard.text for heard in in_the_group([*posts, *room.say("dee", "!status")])]
        assert "you" not in watcher.frames[-1]
        assert faces_in(watcher.table) <= faces_in(public)
        assert faces_in([entry["lines"] for entry in watcher.frames[-1].get("news", ())]) <= faces_in(public)
        for user, tab in tabs.items():
            assert tab.table == watcher.table
            own = [heard.text for heard in room.say(user, "!cards")]
            assert faces_in(tab.you) <= faces_in([own, public])


def test_a_chats_two_games_each_have_their_own_page():
    room = playing("pokermon")
    slow = room.open("ann")
    room.say("dee", "!new holdem")
    second = room.table(room.table_of().second)[0]
    address = Address(chat_key(second.page_secret, second.chats[0], Role.MEMBER), second.id)
    live = {user: room.open(user, address) for user in ("ann", "dee")}
    for tab in live.values():
        tab.move("join")
    live["dee"].move("start")
    turn = slow.table["turn"]
    asked(live).move("fold")
    assert live["ann"].table["hand"] == 1 and slow.table["turn"] == turn
    live["dee"].move("end")
    live["dee"].move("again")
    assert (live["ann"].table["status"], slow.table["status"]) == ("lobby", "playing")
