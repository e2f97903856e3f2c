"""Stepping away from a live game, and coming back."""

import pytest

from cardtable.store import formats
from tests.support.hosted import HOUR, MINUTE, RoomWithOutages, play_safely, player, said, verified
from tests.support.tables import mover, refusal, seated

GAMES = ["blackjack banter=off", "pokermon pace=live", "holdem", "holdem cash"]


def table(game="holdem", users=("ann", "bob", "cy")):
    return seated(*users, game=game, room=RoomWithOutages())


def hands(room):
    stored, saved = room.table(room.table_of().id)
    game = room.config.rules_of(stored.match)
    return game.hands_played(game.load(saved, stored.match.version))


@pytest.mark.parametrize("game", GAMES)
def test_nobody_waits_for_an_away_player_until_they_are_back_and_the_proof_holds(game):
    room = table(game)
    assert "Cy is away" in said(room.say("cy", "!brb"))
    since = len(room.heard)
    play_safely(room, lambda: hands(room) >= 3)
    assert not any(h.post.prompt and "cy" in h.post.prompt.users for h in room.heard[since:])
    assert "Cy is back." in said(room.say("cy", "!back"))
    play_safely(room, lambda: mover(room) == "cy")
    verified(room)


def test_a_cash_game_deals_an_away_player_out_and_a_tournament_does_not():
    dealt = {}
    for game in ("holdem", "holdem cash"):
        room = table(game)
        room.say("cy", "!sitout")
        before = len(room.private("cy"))
        play_safely(room, lambda room=room: hands(room) >= 3)
        dealt[game] = len(room.private("cy")) > before
    assert dealt == {"holdem": True, "holdem cash": False}


def test_one_missed_turn_makes_a_player_away_and_a_move_that_comes_too_late_brings_them_back():
    room = table()
    user, call = mover(room), room.prompt().post.buttons[1]
    text = said(room.wait(90))
    assert f"{user.title()} is out of time.\n{user.title()} folds.\n{user.title()} is away." in text
    text = said(room.press(user, call))
    assert f"{user.title()} is back." in text and f"{user.title()} calls" not in text
    assert not player(room, user).away


def test_a_missed_bit_of_banter_makes_nobody_away():
    room = table("blackjack", ("ann", "bob"))
    room.say(mover(room), "!fold")
    room.wait(45)
    assert not any(each.away for each in room.table_of().match.players)


@pytest.mark.parametrize(("game", "fate"), [("holdem", "is disqualified"), ("holdem cash", "leaves with")])
def test_fifteen_minutes_of_play_away_cost_the_seat(game, fate):
    room = table(game)
    room.say("cy", "!away")
    left = room.now
    play_safely(room, lambda: player(room, "cy").gone, seconds=MINUTE)
    assert room.now - left == 15 * MINUTE * 1000
    assert f"Cy has been away for 15 minutes, and {fate}" in room.transcript()
    verified(room)


def test_a_pause_an_outage_and_a_wait_are_not_play():
    room = table()
    room.say("cy", "!away")
    room.say("ann", "!pause")
    room.wait(HOUR)
    room.say("ann", "!resume")
    room.outage(HOUR)
    for command in ("!away", "!back"):
        room.wait(20 * MINUTE * (command == "!back"))
        room.say("ann", command)
        room.say("bob", command)
    play_safely(room, lambda: hands(room) >= 2)
    assert player(room, "cy").away


@pytest.mark.parametrize("game", GAMES)
def test_when_every_person_is_away_even_computer_players_wait_and_the_table_closes_after_30_minutes(game):
    room = seated("ann", game=game, start=False)
    for text in ("!addbot 2", "!start", "!sitout"):
        room.say("ann", text)
    assert "back" in room.prompt().commands
    assert room.wait(30 * MINUTE - 1) == []
    assert "Nobody has played for 30 minutes" in said(room.wait(1))
    verified(room)


def test_whoever_is_back_first_gets_a_whole_clock():
    room = table(users=("ann", "bob"))
    user = mover(room)
    for each in ("bob", "ann") if user == "ann" else ("ann", "bob"):
        room.say(each, "!sitout")
    room.wait(20 * MINUTE)
    room.say(user, "!back")
    assert mover(room) == user
    assert "out of time" not in said(room.wait(89))


@pytest.mark.parametrize(("game", "why"), [("holdem away=off", "no sitting out"), ("pokermon", "slow game")])
def test_there_is_no_sitting_out_in_a_slow_game_or_with_away_off(game, why):
    assert why in refusal(table(game), "ann", "!sitout")


def test_only_a_player_in_the_game_can_step_away_and_only_once():
    room = table()
    assert "no seat" in refusal(room, "dee", "!sitout")
    assert "not away" in refusal(room, "ann", "!back")
    room.say("ann", "!sitout")
    assert "already away" in refusal(room, "ann", "!sitout")


def test_a_game_that_began_before_there_was_being_away_keeps_its_rules():
    room = table("blackjack banter=off")
    old, saved = room.table(room.table_of().id)
    del old.match.options["away"]
    room.stored[old.id] = formats.write_table(old).decode(), saved
    user = mover(room)
    room.wait(90)
    assert (player(room, user).away, player(room, user).misses) == (False, 1)
