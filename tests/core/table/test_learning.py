"""`rules hands`, `hint` and `export`."""

import tomllib

from tests.support.tables import Room, mover, refusal, seated


def test_rules_hands_shows_what_beats_what_with_a_picture_even_with_no_game():
    (answer,) = Room().say("ann", "!rules hands")
    assert "flush" in answer.text.lower() and answer.post.picture


def test_a_hint_is_given_in_private_and_only_alone_against_the_computer():
    room = Room()
    room.say("ann", "!play holdem")
    before = room.table(room.table_of().id)[1]
    (hint,), (again,) = room.say("ann", "!hint"), room.say("ann", "!hint")
    assert (hint.chat, hint.user, hint.text) == (None, "ann", again.text)
    assert room.table(room.table_of().id)[1] == before
    assert "alone" in refusal(room, "bob", "!hint")
    room = seated("ann", "bob", game="holdem")
    assert "alone" in refusal(room, mover(room), "!hint")


def exported(room, user, **where):
    files = [heard for heard in room.say(user, "!export", **where) if heard.post.file]
    assert all((heard.chat, heard.user) == (None, user) for heard in files)
    return list(tomllib.loads(files[0].post.file.text).values()) if files else []


def test_export_sends_finished_hands_in_private_during_a_game_and_after_it():
    room = seated("ann", "bob", game="holdem")
    assert exported(room, "ann") == []
    for _ in range(2):
        room.say(mover(room), "!fold")
    hands = exported(room, "ann")
    assert [sum("????" in action for action in hand["actions"]) for hand in hands] == [1, 1]
    assert exported(room, "cy") == []
    room.say("ann", "!end")
    after = exported(room, "ann", chat=None)
    assert [hand["actions"] for hand in after] == [hand["actions"] for hand in hands]
