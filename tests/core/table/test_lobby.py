import pytest

from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.tables import Room, mover, play_out, refusal, seated

GAMES = ("blackjack", "holdem", "omaha", "pokermon")
OFFER = [f"new {game}{how}" for game in GAMES for how in (" quick", "")]


def names(room):
    return [player.name for player in room.table_of().match.players]


def test_a_chat_is_offered_each_game_when_the_bot_is_added_or_gets_a_bare_new():
    room, chat = Room(), Chat.of_group("test", "group")
    for (offer,) in (room.give(chat.id, Input("added", chat)), room.say("ann", "!new")):
        assert offer.commands == OFFER
        assert offer.text.count("about") == len(OFFER)


def test_a_private_start_offers_games_against_the_computer():
    (offer,) = Room().say("ann", "start", chat=None)
    assert offer.commands == [f"play {game}{how}" for game in GAMES for how in ("", " classic")]


def test_new_opens_a_lobby_and_does_not_seat_the_host():
    room = Room()
    (lobby,) = room.say("ann", "!new blackjack")
    assert [button.label for button in lobby.post.buttons] == ["Join", "Add bot", "Start", "Rules"]
    assert "Ann, you're the host: join too" in lobby.text
    assert (lobby.post.status, names(room)) == ("lobby", [])


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("Pokérmon", "pokermon"),
        ("Black Jack", "blackjack"),
        ("poker", "pokermon"),
        ("quick BLACKJACK.", "blackjack"),
    ],
)
def test_a_game_is_found_however_its_name_is_typed(typed, game):
    assert seated("ann", game=typed, start=False).table_of().match.game == game


def test_options_override_the_preset_in_any_order():
    options = seated("ann", game="blackjack double_every = 5 quick stack=1 000 clock=5m", start=False)
    chosen = options.table_of().match.options
    assert [chosen[name] for name in ("double_every", "banter", "stack", "clock")] == [5, "open", 1000, 300]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("chess", "I don't know the game chess"),
        ("blackjack colour=red", "There's no option colour"),
        ("blackjack fast", "There's no option fast"),
        ("blackjack stack", "stack needs a value"),
        ("blackjack stack=-5", "stack must be a whole number from"),
        ("blackjack clock=4", "from 5 seconds to 14 days"),
        ("blackjack clock=15d", "from 5 seconds to 14 days"),
        ("blackjack pace=fast", "live or slow"),
    ],
)
def test_a_bad_game_or_option_is_refused_with_its_cause(typed, cause):
    room = Room()
    assert cause in refusal(room, "ann", f"!new {typed}")
    assert room.table_of().match is None


def test_a_chat_holds_one_game_at_a_time_at_each_pace():
    assert "one game at a time" in refusal(seated("ann", "bob"), "cy", "!new pokermon quick")


def test_the_host_or_a_seated_player_may_start_and_nobody_else():
    room = seated("ann", start=False)
    assert "at least 2 players" in refusal(room, "ann", "!start")
    room.say("bob", "!join")
    assert "Only the host or a seated player" in refusal(room, "cy", "!start")
    assert room.say("bob", "!start")[-1].post.status == "playing"


def test_a_seat_is_taken_once_and_only_in_the_lobby():
    room = seated("ann", "bob")
    assert "already have a seat" in refusal(room, "ann", "!join")
    assert "has started" in refusal(room, "cy", "!join")


def test_computer_players_fill_only_free_seats():
    room = seated("ann", start=False)
    assert "Only 7 seats are free" in refusal(room, "ann", "!addbot 8")
    assert "can't read 0" in refusal(room, "ann", "!addbot 0")
    room.say("ann", "!addbot 7 strong")
    assert [player.level for player in room.table_of().match.players] == [None] + ["strong"] * 7
    assert "full" in refusal(room, "bob", "!join")


def test_a_game_that_starts_when_full_keeps_a_seat_for_a_person():
    room = Room()
    room.say("ann", "!new pokermon")
    assert "no seat for a person" in refusal(room, "ann", "!addbot 5")
    room.say("ann", "!addbot 4")
    assert room.say("ann", "!join")[-1].post.status == "playing"


def test_play_starts_a_quick_game_without_banter_at_once():
    room = Room()
    room.say("ann", "!play blackjack")
    match = room.table_of().match
    assert (match.status, match.options["banter"], match.options["double_every"]) == ("playing", "off", 3)
    assert mover(room) == "ann"
    assert "Final places" in play_out(room).heard[-1].text


def test_in_private_play_resumes_the_same_game_and_closes_none():
    room, table = Room(), Chat.of_user("test", "ann").id
    room.say("ann", "play blackjack", chat=None)
    before = room.stored[table]
    (resumed,) = room.say("ann", "play blackjack", chat=None)
    assert room.stored[table] == before
    assert "your cards" in resumed.text and resumed.post.prompt.users == ("ann",)
    assert "unfinished game here" in room.say("ann", "play pokermon", chat=None)[0].text
    assert room.stored[table] == before
    room.say("ann", "end", chat=None)
    room.say("ann", "play pokermon", chat=None)
    assert room.table(table)[0].match.game == "pokermon"


def test_again_is_a_button_at_the_end_and_opens_a_lobby_with_the_same_options():
    room = seated("ann", "bob", game="blackjack stack=20 quick")
    options = room.table_of().match.options
    again = play_out(room).prompt().post.buttons[0]
    assert room.press("bob", again)[0].post.status == "lobby"
    assert (room.table_of().match.options, names(room)) == (options, [])


def test_a_user_has_at_most_twenty_open_tables():
    room = Room()
    for number in range(20):
        room.say("ann", "!new blackjack", chat=f"c{number}")
    room.say("bob", "!new blackjack")
    assert "20 open tables" in refusal(room, "ann", "!join")
    assert "20 open tables" in refusal(room, "ann", "!new blackjack", chat="c20")
    room.say("ann", "!end", chat="c0")
    assert "Ann joins" in room.say("ann", "!join")[-1].text


@pytest.mark.parametrize("name", ["<b>_*[x", "@room", "!fold", "{who}"])
def test_field_case_6_a_name_stays_plain_text(name):
    room = seated("ann", start=False)
    joined = room.say("bob", "!join", name=name)[-1]
    assert ("name", name, "") in joined.post.lines[0].spans
    assert not any(line.startswith("!") for line in joined.text.splitlines())


def test_field_case_7_invisible_and_equal_names_are_told_apart_and_can_be_challenged():
    room = Room()
    room.say("a", "!new pokermon")
    for user, name in {"a": "Alex", "b": "alex", "c": "\u200b\u3164", "d": "Alex #2", "e": "3"}.items():
        room.say(user, "!join", name=name)
    assert names(room) == ["Alex #1", "alex #2", "Player", "Alex #2 #4", "“3”"]
    assert "could be" in refusal(room, mover(room), "!challenge alex")
    target = "alex #2" if mover(room) != "b" else "Alex #1"
    assert f"challenges {target}:" in room.say(mover(room), f"!challenge {target.upper()}")[-1].text


def test_field_case_17_a_player_who_is_out_gets_no_fresh_stack():
    room = seated("ann", "bob", "cy")
    room.say("cy", "!leave")
    assert "can't rejoin" in refusal(room, "cy", "!join")


def test_alone_in_private_a_turn_may_take_an_hour_and_each_prompt_has_the_cards():
    room = Room()
    assert "may take 1 hour" in room.say("ann", "play blackjack", chat=None)[0].text
    assert room.wait(1800) == []
    prompt = room.say("ann", "call", chat=None)[-1]
    assert prompt.post.prompt and prompt.text.count("your cards") == 1


def test_a_move_after_the_end_is_told_that_the_game_is_over():
    room = seated("ann", "bob")
    room.say("ann", "!end")
    assert "the last one is over" in refusal(room, "bob", "!call")


def test_a_player_who_cannot_be_reached_is_flagged_in_one_line_and_welcomed_once_they_can_be():
    room, bob = seated("ann", "bob", start=False), Chat.of_user("test", "bob")
    (flag,) = room.give(room.table_of().id, Input("unreachable", bob, note="Open my chat."))
    assert (flag.text, flag.post.aside, flag.commands) == (
        "Bob, I can't message you in private. Open my chat.",
        True,
        [],
    )
    (welcome,) = room.give(bob.id, Input("reachable", bob))
    assert welcome.user == "bob" and "You have a seat" in welcome.text


def test_a_quick_game_with_one_option_changed_is_still_called_quick():
    lobby = Room().say("ann", "!new blackjack quick banter=off")[0].text
    assert "quick game" in lobby and "Options: banter=off." in lobby
