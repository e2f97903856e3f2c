"""Who the host is, and who may take or clear a lobby."""

import pytest

from cardtable.table.model.chat import Chat
from tests.support.hosted import DAY, MINUTE, said
from tests.support.tables import Room, mover, refusal, seated


def host(room):
    return room.table_of().match.host.user


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize(("user", "text"), [("ann", "!leave"), ("admin", "!kick ann")])
def test_a_host_who_goes_hands_over_to_the_longest_seated_person(start, user, text):
    room = seated("ann", start=False)
    for each, words in (("ann", "!addbot"), ("bob", "!join"), ("cy", "!join"), *[("ann", "!start")] * start):
        room.say(each, words)
    assert "Bob is now the host." in said(room.say(user, text, admin=user == "admin"))
    assert "Only the host, Bob" in refusal(room, "ann", "!end")
    assert room.say("bob", "!end")[-1].post.status == "over"
    assert room.records == {}


def test_a_host_who_is_disqualified_or_forgotten_hands_over():
    room = seated("ann", "bob", "cy", "dee", game="pokermon")
    absent = mover(room)
    room.say("ann", f"!host {absent}")
    room.wait(3 * DAY)
    second = host(room)
    for text in ("!forget", "!forget yes"):
        room.say(second, text, chat=None)
    assert len({absent, second, host(room)}) == 3


def test_a_host_who_left_an_empty_lobby_is_followed_by_the_first_to_sit_down():
    room = seated("ann", start=False)
    room.say("ann", "!leave")
    assert "Bob is now the host." in said(room.say("bob", "!join"))


def test_a_host_with_no_seat_can_leave_too():
    room = Room()
    room.say("ann", "!new blackjack")
    room.say("bob", "!join")
    room.say("ann", "!leave")
    assert host(room) == "bob"
    assert all(slot.owner != Chat.of_user("test", "ann").id for slot in room.records)


def test_the_host_hands_over_by_choice_to_a_seated_person_only():
    room = seated("ann", "bob", start=False)
    room.say("ann", "!addbot")
    assert "Only the host" in refusal(room, "bob", "!host bob")
    assert "can't be the host" in refusal(room, "ann", "!host Chipbot")
    room.say("ann", "!host bob")
    assert "The host is Bob" in refusal(room, "cy", "!host")


def test_the_hosts_prize_goes_to_whoever_is_host_at_the_end():
    room = seated("ann", "bob", game="pokermon")
    text = said(room.say("ann", "!leave"))
    assert any("Bob" in line and "5 UC" in line and "CC" not in line for line in text.splitlines())


def test_someone_who_was_kicked_from_a_lobby_stays_out_of_that_game_only():
    room = seated("ann", "bob", "cy", start=False)
    room.say("ann", "!kick cy")
    assert "removed from this game" in refusal(room, "cy", "!join")
    assert "Only the host or a seated player" in refusal(room, "cy", "!start")
    for text in ("!end", "!again"):
        room.say("ann", text)
    assert "Cy joins" in said(room.say("cy", "!join"))


def test_anyone_may_replace_an_empty_lobby():
    room = Room()
    room.say("ann", "!new pokermon")
    assert "gives way" in said(room.say("bob", "!new blackjack"))
    assert (host(room), room.table_of().match.game) == ("bob", "blackjack")


def test_anyone_may_replace_a_lobby_that_has_been_idle_for_30_minutes_which_frees_its_pokemon():
    room = seated("ann", game="pokermon", start=False)
    pokemon = room.table_of().match.players[0].badge
    room.wait(30 * MINUTE - 1)
    assert "already gathering" in refusal(room, "bob", "!new pokermon")
    room.wait(1)
    room.say("bob", "!new pokermon")
    assert host(room) == "bob"
    room.say("ann", "!new pokermon", chat="other")
    assert f"Ann ({pokemon}) joins" in said(room.say("ann", f"!join {pokemon}", chat="other"))


@pytest.mark.parametrize("game", ["blackjack", "pokermon", "holdem"])
def test_equal_stacks_are_shown_as_tied_in_every_game(game):
    room = seated("ann", "bob", "cy", game=game)
    room.say("cy", "!leave")
    room.say("ann", "!end")
    fresh = seated("ann", "bob", game=game)
    assert "Final places: 1. Ann and Bob (tied)" in said(fresh.say("ann", "!end"))
    assert "3. Cy" in room.prompt().text
