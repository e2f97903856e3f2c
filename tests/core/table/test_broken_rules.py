"""Guarantee 6: rules that raise cost one command, or at worst one game, and never the table."""

import pytest

from cardtable.games.blackjack import Blackjack
from tests.support.tables import Room, mover, seated


def room_where(*methods):
    """Those methods of the rules raise once the game has begun."""

    def fail(*_, **__):
        raise KeyError("the ace of spades")

    game = Blackjack()
    room = seated("ann", "bob", room=Room(games={"blackjack": game}, forgiving=True))
    for method in methods:
        setattr(game, method, fail)
    return room, game


@pytest.mark.parametrize("method", ["play", "ask", "save"])
def test_a_command_whose_rules_raise_is_set_aside_and_the_table_goes_on(method):
    room, game = room_where(method)
    user, before = mover(room), dict(room.stored)
    (word,) = room.say(user, "!raise 10")
    assert "set that command aside" in word.text
    assert room.stored == before
    assert room.set_aside[0].startswith("KeyError at") and "spades" not in room.set_aside[0]
    delattr(game, method)
    assert "bets $10" in room.say(user, "!raise 10")[0].text


@pytest.mark.parametrize("methods", [["safe_move"], ["play", "finish"], ["load"]])
def test_a_time_out_whose_rules_raise_ends_the_game_early(methods):
    room, _ = room_where(*methods)
    end = room.wait(90)[-1]
    assert "has to end early" in end.text and end.post.status == "over"
    assert room.records == {}


def test_the_host_can_end_a_game_whose_rules_are_broken_and_nobody_else_can():
    room, _ = room_where("load")
    room.say("bob", "!end")
    assert room.table_of().match is not None
    assert room.say("ann", "!end")[0].post.status == "over"
