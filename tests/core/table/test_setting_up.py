"""`set`, `again` and `nextgame`."""

import pytest

from cardtable.table.model.chat import Chat
from tests.support.hosted import said
from tests.support.tables import Room, refusal, seated


def options(room):
    return room.table_of().match.options


def button(heard, label):
    return next(b for h in heard for b in (*h.post.buttons, *h.post.extras) if label in b.label)


def played(room, game):
    seated("ann", "bob", game=game, room=room)
    return room.say("ann", "!end")


@pytest.mark.parametrize(
    ("labels", "name", "value"),
    [
        (("Seats", "4"), "seats", 4),
        (("Stack", "$10,000"), "stack", 10_000),
        (("Clock", "30 seconds"), "clock", 30),
        (("Pace", "Slow"), "pace", "slow"),
        (("level", "Strong"), "bots", "strong"),
    ],
)
def test_the_host_sets_up_by_buttons_and_nobody_has_to_rejoin(labels, name, value):
    room = seated("ann", "bob", game="holdem", start=False)
    heard = [room.prompt()]
    for label in ("Settings", *labels):
        heard = room.press("ann", button(heard, label))
    assert options(room)[name] == value
    assert "Ann, Bob" in room.prompt().text


@pytest.mark.parametrize("game", ["blackjack", "pokermon quick", "holdem", "omaha cash"])
def test_every_value_on_the_menu_is_accepted(game):
    room = seated("ann", "bob", game=game, start=False)
    for option in room.say("ann", "!set")[0].post.buttons:
        for value in room.press("ann", option)[0].commands[:-1]:
            text = said(seated("ann", "bob", game=game, start=False).say("ann", f"!{value}"))
            assert "Ann sets" in text or "already set" in text, text


def test_a_bad_setting_changes_nothing_and_says_why():
    room = seated("ann", "bob", "cy", game="holdem", start=False)
    assert "Only the host" in refusal(room, "bob", "!set clock=30")
    assert "14 days" in refusal(room, "ann", "!set stack=900 clock=1")
    assert "3 seats are taken" in refusal(room, "ann", "!set seats=2")
    room.say("ann", "!start")
    assert "has started" in refusal(room, "ann", "!set clock=30")


def test_what_was_not_chosen_follows_the_mode_and_the_pace():
    room = seated("ann", game="holdem seats=6 clock=30", start=False)
    room.say("ann", "!set cash")
    assert (options(room)["stack"], options(room)["seats"]) == (200, 6)
    room.say("ann", "!set mode=tournament pace=slow")
    assert (options(room)["stack"], options(room)["clock"]) == (5000, 0)


def test_the_bots_level_changes_for_those_who_are_seated():
    room = seated("ann", start=False)
    for text in ("!addbot", "!set bots strong"):
        room.say("ann", text)
    assert room.table_of().match.players[1].level == "strong"


def test_a_setting_cannot_smuggle_in_what_it_would_not_admit():
    room = seated("ann", game="pokermon legendaries=on", start=False)
    room.say("bob", "!join Mewtwo")
    assert "what Bob has brought" in refusal(room, "ann", "!set legendaries=off")
    room = seated("ann", game="holdem cash", start=False)
    room.say("bob", "!join 400")
    assert "What Bob asked for no longer fits" in said(room.say("ann", "!set stack=100"))


def test_a_pokemon_is_chosen_by_buttons_in_the_lobby():
    room = Room()
    menu = room.press("bob", button(room.say("ann", "!new pokermon"), "Choose"))
    choice = menu[0].post.buttons[0]
    room.press("bob", choice)
    assert room.table_of().match.players[0].badge in choice.label


def test_the_buttons_under_team_work_with_no_table_and_in_any_game():
    for room in (Room(), seated("ann", "bob")):
        (team,) = room.say("bob", "!team")
        (answer,) = room.press("bob", team.post.buttons[0])
        assert answer.post.buttons and answer.text != team.text


def test_same_as_last_time_is_offered_for_each_game_that_was_really_played():
    room = Room()
    played(room, "holdem stack=900")
    for text in ("!new holdem stack=700", "!end", "!new blackjack", "!end"):
        room.say("ann", text)
    offer = room.say("bob", "!new")
    assert [command for command in offer[0].commands if "again" in command] == ["again holdem"]
    room.press("bob", button(offer, "same as last time"))
    assert options(room)["stack"] == 900


def test_again_opens_the_game_that_is_named_or_says_why_not():
    room = Room()
    assert "hasn't been played here" in refusal(room, "ann", "!again pokermon")
    played(room, "pokermon jokers=on")
    for text in ("!new blackjack", "!end", "!again pokermon"):
        room.say("ann", text)
    assert options(room)["jokers"]


def test_play_again_under_an_older_result_opens_that_game_or_says_why_not():
    room = Room()
    oldest, older, _ = (played(room, game) for game in ("holdem stack=700", "holdem stack=900", "blackjack"))
    assert "older game" in refusal(room, "bob", "!again", game=button(oldest, "Play again").game)
    room.press("bob", button(older, "Play again"))
    assert options(room)["stack"] == 900


def pinged(heard):
    spans = (span for h in heard if "is open" in h.text for line in h.post.lines for span in line.spans)
    return [span.user for span in spans if span.kind == "mention"]


def test_nextgame_pings_once_when_a_lobby_opens():
    room = Room()
    for user, text in (("ann", ""), ("bob", ""), ("bob", ""), ("cy", ""), ("dee", ""), ("dee", "off")):
        room.say(user, f"!nextgame {text}")
    assert pinged(room.say("ann", "!play blackjack") + room.say("ann", "!end")) == []
    assert pinged(room.say("ann", "!new holdem")) == ["bob", "cy"]
    room.say("ann", "!end")
    assert pinged(room.say("ann", "!new holdem")) == []
    assert not any(slot.name == "following" for slot in room.records)


def test_forget_takes_a_person_off_every_list_for_a_ping():
    room = Room()
    room.say("bob", "!nextgame")
    for text in ("!forget", "!forget yes"):
        room.say("bob", text, chat=None)
    stored = room.stored[room.table_of().id][0]
    assert "Bob" not in stored and Chat.of_user("test", "bob").id not in stored


def test_several_presses_of_play_again_make_one_lobby():
    room = seated("ann", "bob")
    room.say("ann", "!end")
    room.say("ann", "!again")
    assert "already gathering" in refusal(room, "bob", "!again")


def test_settings_are_read_as_people_say_them_and_two_numbers_are_never_joined():
    room = seated("ann", game="holdem", start=False)
    room.say("ann", "!set seats 6 clock to 30 seconds")
    assert (options(room)["seats"], options(room)["clock"]) == (6, 30)
    assert refusal(room, "ann", "!set stack 100 200")
