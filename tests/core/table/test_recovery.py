"""A table after the store went back in time, and after an operator ended its game by force."""

import copy

import pytest

from cardtable.plugin.chance import commitment
from cardtable.store import formats
from cardtable.table.model.inputs import Input
from cardtable.table.model.state import Table
from tests.support.hosted import said, verified
from tests.support.tables import mover, refusal, seated


def rewind(room):
    return room.give(room.table_of().id, Input("rewind"))


def next_cards(room):
    room.say(mover(room), "!fold")
    return [room.private(user)[-1].text for user in ("ann", "bob")]


@pytest.mark.parametrize("game", ["blackjack banter=off", "pokermon quick", "holdem"])
def test_later_hands_come_from_a_new_secret_and_the_proof_shows_the_change(game):
    lost, room = (seated("ann", "bob", game=game) for _ in range(2))
    text = said(rewind(room))
    sha256 = commitment(room.table_of().match.later_secrets[0])
    assert "restored" in text and sha256 in text
    assert next_cards(room) != next_cards(lost)
    rewind(room)
    next_cards(room)
    assert sha256 in verified(room)


def test_the_question_is_put_again_with_a_whole_clock_and_no_older_button_fits_it():
    room = seated("ann", "bob")
    user, before = mover(room), copy.copy(room.prompt().post)
    room.wait(80)
    rewind(room)
    assert mover(room) == user
    refusal(room, user, "!fold", turn=before.prompt.number + 1)
    assert "out of time" not in said(room.wait(89))


def test_a_lobby_gets_a_new_secret_a_paused_game_stays_paused_and_an_idle_table_says_nothing():
    room = seated("ann", "bob", start=False)
    old = room.table_of().match.secret
    text = said(rewind(room))
    assert old != room.table_of().match.secret and commitment(room.table_of().match.secret) in text
    for command in ("!start", "!pause"):
        room.say("ann", command)
    assert "The game is paused" in said(rewind(room))
    verified(room)
    assert rewind(room) == []


def test_a_game_that_was_ended_by_force_frees_its_players_and_their_pokemon():
    room = seated("ann", "bob", game="pokermon")
    table = room.table_of()
    people = " ".join(player.person.id for player in table.match.players)
    room.stored[table.id] = formats.write_table(Table(table.id, table.chats)).decode(), ""
    (word,) = room.give(table.id, Input("abandon", note=people))
    assert "No result counts" in word.text and word.post.status == "over"
    assert not any(slot.name == "tables" for slot in room.records)
    room.say("ann", "!new pokermon", chat="other")
    assert "joins" in said(room.say("ann", f"!join {table.match.players[0].badge}", chat="other"))
