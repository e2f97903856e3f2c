"""Opening and closing a live game beside a slow one."""

from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from tests.support.hosted import said
from tests.support.tables import refusal, seated


def both():
    room = seated("ann", "bob", game="pokermon")
    for user, text in (("cy", "!new holdem stack=900"), ("cy", "!join"), ("dee", "!join")):
        room.say(user, text)
    return room


def matches(room):
    return [room.table_of().match, room.table(room.table_of().second)[0].match]


def test_a_game_at_the_other_pace_opens_beside_the_first_and_each_knows_while_it_lasts():
    room = both()
    assert [(each.game, each.shares_chat) for each in matches(room)] == [("pokermon", True), ("holdem", True)]
    room.say("cy", "!end")
    assert [each and each.shares_chat for each in matches(room)] == [False, None]


def test_there_is_never_a_third_game_or_a_second_at_one_pace():
    room = both()
    assert "Pokermon is being played" in said(room.say("eve", "!new blackjack pace=slow"))
    assert "already gathering" in said(room.say("eve", "!new blackjack"))
    assert "Pokermon is being played" in said(room.say("cy", "!set pace=slow"))
    room.say("ann", "!end")
    assert "already gathering" in said(room.say("eve", "!new blackjack"))
    assert [each and each.slow for each in matches(room)] == [None, False]


def test_a_bare_new_offers_only_what_can_open():
    (offer,) = seated("ann", "bob", game="pokermon").say("cy", "!new")
    assert "new holdem" in offer.commands and "new pokermon" not in offer.commands


def test_again_remembers_what_was_played_at_either_table():
    room = both()
    for text in ("!start", "!end", "!again"):
        room.say("cy", text)
    assert matches(room)[1].options["stack"] == 900


def test_a_lobby_at_the_second_table_pings_too():
    room = seated("ann", "bob", game="pokermon")
    room.say("dee", "!nextgame")
    assert "Dee: a table of" in said(room.say("cy", "!new holdem"))


def test_both_games_end_when_the_bot_is_removed():
    room, chat = both(), Chat.of_group("test", "group")
    room.give(chat.id, Input("removed", chat))
    assert matches(room) == [None, None]
    assert not any(slot.name == "tables" for slot in room.records)


def test_a_private_chat_holds_one_game():
    room = both()
    room.say("eve", "!play blackjack", chat=None)
    assert "one game at a time" in refusal(room, "eve", "!new pokermon", chat=None)
