"""Live messages, on Synapse."""

from dataclasses import replace

import pytest

from cardtable.chat import Button, File, Live, Picture, PictureSeat, Span, Turn
from tests.support.matrix_stand_in import post

pytestmark = pytest.mark.xdist_group("synapse")

FLOP = Picture("Hand 1", (PictureSeat(1, "Ann", "$50", mood="turn"),), ("A♠", "K♥", "2♦"), "Pot $20")


def asking(person, turn, *labels):
    buttons = tuple(Button(label, label.split()[0].lower(), turn, game="g1") for label in labels)
    return {"prompt": Turn(turn, (person.id,)), "buttons": buttons}


def screen(person, room=None):
    return [(seen.text, seen.buttons) for seen in person.read(room) if seen.sender != person.id]


def notifications(person):
    found = person.account.ask("GET", "notifications")["notifications"]
    return [each["event"]["content"]["body"] for each in found if each["event"]["type"] == "m.room.message"]


def test_a_table_is_edited_in_place_and_its_dead_buttons_go(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.show("One", chat=room, picture=FLOP, **asking(ann, 1, "Call $20", "Fold", "Raise", "All in"))
    assert screen(ann) == [("The table: Hand 1 · A♠ K♥ 2♦", []), ("One", ["Call $20", "Fold", "More…"])]

    dealer.stop()
    dealer.start()
    sent = len(ann.events)
    richer = replace(FLOP, seats=(PictureSeat(1, "Ann", "$90"),), caption="Pot $0")
    dealer.show("Two", chat=room, picture=richer, **asking(ann, 2, "Check", "Fold", "Bet", "All in"))
    assert screen(ann)[1] == ("Two", ["Fold", "More…", "Check"])
    assert [event["type"] for event in ann.events[sent:]] == [
        "m.room.message",
        "m.room.redaction",
        "m.reaction",
    ]

    dealer.show("Ann wins.", chat=room, picture=FLOP, action="close")
    assert screen(ann) == [("The table: Hand 1 · A♠ K♥ 2♦ · Pot $20", []), ("Ann wins.", [])]


def test_a_tap_plays_only_what_its_label_showed(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob)
    dealer.show("One", chat=room, **asking(ann, 1, "Call $20", "Fold", "Raise", "All in"))
    (table,) = ann.read()
    ann.tap(table, "Call $20")
    dealer.heard(1)
    dealer.show("Two", chat=room, **asking(bob, 2, "Call $900", "Fold", "Raise", "All in"))
    for label in ("Call $20", "Call $900", "More…"):
        bob.tap(table, label)
    heard = [(message.text, message.turn, message.game) for message in dealer.heard(4)]
    assert heard == [("!call", 1, "g1"), ("!call", 1, "g1"), ("!call", 2, "g1"), ("!ask", 2, "g1")]


def test_a_player_who_needs_a_reaction_again_is_told_to_tap_twice(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob)
    dealer.show("One", chat=room, **asking(ann, 1, "Check"))
    ann.tap(ann.read()[0], "Check")
    dealer.heard(1)
    dealer.show("Two", chat=room, **asking(bob, 2, "Check"))
    assert screen(ann) == [("Two", ["Check"])]
    dealer.show("Three", chat=room, **asking(ann, 3, "Check"))
    assert ann.read()[0].text.endswith("Tap it again to play it.")


def test_as_a_moderator_the_bot_removes_taps_that_are_dead_or_needed_again(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob, power_level_content_override={"redact": 0})

    def taps():
        found = ann.account.ask("GET", "rooms", room, "messages", dir="b", limit=50)["chunk"]
        reactions = [e for e in found if e["type"] == "m.reaction" and e["sender"] != dealer.id]
        return [e["content"]["m.relates_to"]["key"] for e in reactions if e["content"]]

    dealer.show("One", chat=room, **asking(ann, 1, "Check"))
    ann.tap(ann.read()[0], "Check")
    dealer.heard(1)
    dealer.show("Two", chat=room, **asking(bob, 2, "Check"))
    bob.tap(bob.read()[0], "Check")
    dealer.heard(2)
    dealer.show("Three", chat=room, **asking(ann, 3, "Check"))
    assert (screen(ann), taps()) == ([("Three", ["Check"])], ["Check"])
    dealer.show("Four", chat=room, **asking(bob, 4, "Call $20"))
    assert (screen(ann), taps()) == ([("Four", ["Call $20"])], [])


def test_a_table_is_sent_anew_if_it_was_deleted_or_a_newcomer_cannot_read_it(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann)
    dealer.show("One", chat=room, picture=FLOP)
    ann.delete(room, ann.read()[-1].id)
    dealer.show("Two", chat=room)
    assert screen(ann) == [("Two", [])]

    ann.do("invite", room, bob)
    bob.look()
    bob.say(room, "!join")
    dealer.hears("!join")
    dealer.show("Three", chat=room)
    assert screen(bob) == [("Three", [])]
    assert [text for text, _ in screen(ann)] == ["!join", "Three"]


def test_a_nudge_notifies_its_player_alone_and_a_table_nobody(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob, encrypted=False)
    dealer.show(Span("mention", "Ann", ann.id), " follows ", Span("name", "Bob"), chat=room, picture=FLOP)
    dealer.send(post("The result.", picture=FLOP, file=File("game.json", "{}"), quiet=True), chat=room)
    dealer.send(post(Span("mention", "Ann", ann.id), ", wake up.", live=Live("nudge"), aside=True), chat=room)
    dealer.send(post("A new lobby.", live=Live("lobby")), chat=room)
    for person in (ann, bob):
        person.wait_until(lambda person=person: "A new lobby." in notifications(person), "the lobby")
    assert notifications(ann) == ["A new lobby.", "* A\u2060nn, wake up."]
    assert notifications(bob) == ["A new lobby."]
    assert bob.read()[1].content["body"] == "A\u2060nn follows B\u2060ob"

    dealer.send(post(live=Live("nudge", "delete")), chat=room)
    assert "Ann, wake up." not in [text for text, _ in screen(bob)]


def test_each_private_question_has_an_encrypted_poll_that_goes_when_it_is_over(matrix, dealer):
    ann = matrix.person("Ann")
    matrix.room(ann, dealer, direct=True)
    dealer.hears("start")
    dealer.show("Your move.", user=ann.id, **asking(ann, 1, "Call $20", "Fold", "Raise", "All in"))
    _, first = ann.read()
    assert (first.buttons, first.encrypted) == (["Call $20", "Fold", "Raise", "All in"], True)
    dealer.show("Again.", user=ann.id, **asking(ann, 2, "Fold", "Check"))
    _, second = ann.read()
    ann.vote(first, "Call $20")
    ann.vote(second, "Check")
    heard = [(message.chat, message.text, message.turn, message.game) for message in dealer.heard(3)[1:]]
    assert heard == [(None, "!call", 1, "g1"), (None, "!check", 2, "g1")]

    dealer.show("Ann checks.", user=ann.id, action="close", quiet=True)
    assert screen(ann) == [("Ann checks.", [])]


def test_a_hand_is_one_quiet_message_with_its_picture(matrix, dealer):
    ann = matrix.person("Ann")
    matrix.room(ann, dealer, direct=True)
    dealer.hears("start")
    dealer.send(
        post("You hold ", Span("card", "A♠"), picture=Picture("Hand 1", cards=("A♠",)), quiet=True),
        user=ann.id,
    )
    (hand,) = ann.read()
    assert (hand.text, hand.content["filename"], ann.download(hand)[:4]) == (
        "You hold A♠",
        "cards.png",
        b"\x89PNG",
    )
    assert [event["content"]["msgtype"] for event in ann.events[-2:]] == ["m.notice", "m.image"]


def test_a_picture_that_cannot_keep_up_under_a_limit_is_removed(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.show("One", chat=room, picture=FLOP)
    matrix.synapse.limit(dealer.account, per_second=1, burst=1)
    for number in range(3):
        dealer.show(f"Move {number}", chat=room, picture=replace(FLOP, title=f"Move {number}"))
    assert screen(ann) == [("Move 2", [])]
