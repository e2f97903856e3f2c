"""Whatever a game returns or refuses, the table is left whole."""

from dataclasses import replace

import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.plugin import Award, Event, Prompt, Refusal, Tally, phrase, public
from cardtable.table.model import lifecycle
from cardtable.table.model.state import Table
from tests.support.tables import Room, mover, refusal, seated


def room_with(game):
    return Room(games={"blackjack": game}, forgiving=True)


@pytest.mark.parametrize(
    "spoil",
    [
        {"tallies": [Tally(0, "x", True)]},
        {"tallies": [Tally(0, "x", 1.5)]},
        {"tallies": [Tally(0, "x", "3")]},
        {"tallies": [Tally(0, "x", 2**63)]},
        {"tallies": [Tally(-1, "x")]},
        {"tallies": [Tally(0, None)]},
        {"tallies": [Tally(0, "\ud800")]},
        {"events": [Event(-1, phrase("title"))]},
        {"events": [Event(None, "title")]},
        {"events": [public("no.such.key")]},
        {"awards": [Award(7, {})]},
        {"recaps": ["a hand"]},
        {"recaps": [phrase("no.such.key")]},
    ],
    ids=repr,
)
def test_a_step_that_breaks_the_interface_is_set_aside_and_play_goes_on(spoil):
    game = Blackjack()
    room = seated("ann", "bob", room=room_with(game))
    who, before = mover(room), room.prompt().post.prompt
    game.play = lambda *given: replace(Blackjack.play(game, *given), **spoil)
    assert "set that command aside" in refusal(room, who, "!fold")
    assert len(room.set_aside) == 1
    del game.play
    room.say(who, "!fold")
    assert room.prompt().post.prompt != before


@pytest.mark.parametrize("prompt", [Prompt(1.5, (0,)), Prompt(1, (9,)), Prompt(1, (0,), clock=0.5)], ids=repr)
def test_a_prompt_that_breaks_the_interface_leaves_the_lobby_as_it_was(prompt):
    game = Blackjack()
    room = seated("ann", "bob", room=room_with(game), start=False)
    game.prompt = lambda state: prompt
    assert "set that command aside" in refusal(room, "ann", "!start")
    assert room.table_of().match.status == "lobby"


def test_a_refusal_from_begin_leaves_the_lobby_open():
    def begin(*_):
        raise Refusal("join.already")

    game = Blackjack()
    room = seated("ann", "bob", room=room_with(game), start=False)
    game.begin = begin
    assert refusal(room, "ann", "!start") == "You already have a seat in this game."
    assert refusal(room, "cy", "!play blackjack", chat=None) == "You already have a seat in this game."
    del game.begin
    room.say("ann", "!start")
    assert room.table_of().match.status == "playing"
    assert not room.set_aside


def test_a_change_that_the_phase_does_not_allow_is_an_error():
    with pytest.raises(lifecycle.WrongPhase):
        lifecycle.resume(Table("idle"))
