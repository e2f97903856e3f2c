"""Late entry, and coming and going in a cash game."""

import random
import re

import pytest

from cardtable.table.model.chat import Chat
from tests.support.hosted import MINUTE, play_safely, player, said, verified
from tests.support.tables import Room, mover, refusal, seated


def nets(room):
    table, saved = room.table(room.table_of().id)
    game = room.config.rules_of(table.match)
    return game.nets(game.load(saved, table.match.version))


@pytest.mark.parametrize("game", ["blackjack quick banter=off", "pokermon quick", "holdem", "omaha cash"])
def test_a_latecomer_plays_from_the_next_hand_counts_in_the_records_and_is_in_the_proof(game):
    room = seated("ann", "bob", game=game)
    assert re.search(r"Cy( \(.+\))? joins", said(room.say("cy", "!join")))
    play_safely(room, lambda: mover(room) == "cy")
    verified(room)
    assert "1 game" in said(room.say("cy", "!stats"))


def test_late_entry_closes_and_classic_games_have_none():
    assert "has started" in refusal(seated("ann", "bob"), "cy", "!join")
    room = seated("ann", "bob", game="holdem late=1")
    for _ in range(2):
        room.say(mover(room), "!fold")
    assert "has started" in refusal(room, "cy", "!join")


def test_nobody_who_left_a_tournament_gets_a_fresh_stack_even_by_being_forgotten():
    room = seated("ann", "bob", "cy", game="holdem")
    room.say("cy", "!leave")
    assert "can't rejoin" in refusal(room, "cy", "!join")
    for text in ("!forget", "!forget yes"):
        room.say("cy", text, chat=None)
    assert "can't rejoin" in refusal(room, "cy", "!join")
    assert Chat.of_user("test", "cy").id not in room.stored[room.table_of().id][0]


def test_a_buy_in_out_of_range_names_the_range_and_seats_nobody():
    room = seated("ann", "bob", game="holdem cash")
    assert re.search(r"\$40.*\$400", refusal(room, "cy", "!join 5000"))
    room.say("cy", "!join 300")
    assert "$300" in said(room.say("cy", "!ledger"))


def test_whoever_returns_to_a_cash_game_has_their_old_seat_and_cannot_bring_less():
    room = seated("ann", "bob", "cy", game="holdem cash")
    room.say("cy", "!leave")
    assert "$" in refusal(room, "cy", "!join 40")
    room.say("cy", "!join")
    assert [each.name for each in room.table_of().match.players] == ["Ann", "Bob", "Cy"]
    play_safely(room, lambda: mover(room) == "cy")
    verified(room)


def test_a_cash_table_with_one_player_or_none_waits_until_two_are_there():
    room = seated("ann", "bob", game="holdem cash")
    for user in ("ann", "bob"):
        room.say(user, "!leave")
        assert "waiting for players" in room.prompt().text
    room.wait(29 * MINUTE)
    assert "Cy is now the host" in said(room.say("cy", "!join"))
    room.say("cy", "!addbot")
    assert mover(room) == "cy"


def test_an_idle_cash_table_closes_with_no_places_and_moves_no_rating():
    room = seated("ann", "bob", game="holdem cash")
    room.say("bob", "!leave")
    text = said(room.wait(30 * MINUTE))
    assert room.table_of().match is None and "places" not in text
    assert "1,000" in said(room.say("ann", "!stats"))


def test_a_cash_game_against_the_computer_closes_when_its_player_leaves():
    room = Room()
    room.say("ann", "!play holdem cash", chat=None)
    assert room.say("ann", "!leave", chat=None)[-1].post.status == "over"


@pytest.mark.parametrize("seed", range(4))
def test_nets_add_up_to_zero_through_any_coming_and_going_and_the_proof_holds(seed):
    chance, users = random.Random(seed), ["ann", "bob", "cy", "dee"]
    room = seated(*users[:2], game="holdem cash")
    words = "join,join 400,leave,sitout,back,rebuy,allin,call,check,fold,addbot,kick Chipbot,pause,resume"
    for _ in range(150):
        room.say(chance.choice(users), f"!{chance.choice(words.split(','))}", admin=True)
        room.wait(chance.choice([0, 0, 0, 0, 95]))
        assert sum(nets(room)) == 0
        assert room.table_of().deadline is not None
    verified(room)


def test_someone_who_was_kicked_from_a_cash_game_stays_out():
    room = seated("ann", "bob", "cy", game="holdem cash")
    room.say("ann", "!kick cy")
    assert "removed from this game" in refusal(room, "cy", "!join")
    assert player(room, "cy").gone


def test_the_ledger_outlasts_a_cash_game_with_its_names_until_someone_is_forgotten():
    room = seated("ann", "bob", game="holdem cash")
    room.say("ann", "!end")
    assert re.search("Ann.*Bob|Bob.*Ann", said(room.say("cy", "!ledger")), re.DOTALL)
    for text in ("!forget", "!forget yes"):
        room.say("bob", text, chat=None)
    assert "Ann" in said(room.say("cy", "!ledger"))
    assert "Bob" not in room.stored[room.table_of().id][0]
