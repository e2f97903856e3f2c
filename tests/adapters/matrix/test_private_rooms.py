"""Where cards go, on Synapse."""

import pytest

from cardtable.chat import Button, Span
from cardtable_adapters.adapter import NothingSent, Unreachable
from tests.support.matrix_stand_in import post

pytestmark = pytest.mark.xdist_group("synapse")

ACCEPT = "Accept my invitation to the room “Your cards”."


def cards(face="A♠", **fields):
    return post(Span("card", face), **fields)


def advice(dealer, person, what=None):
    with pytest.raises(Unreachable) as raised:
        dealer.send(what or cards("2♣"), user=person.id)
    return raised.value.advice


def open_room(dealer, person):
    dealer.service.told.clear()
    assert advice(dealer, person) == ACCEPT
    person.look()
    dealer.tells("reachable", person.id)


def test_cards_wait_for_the_player_to_join_one_encrypted_room_which_is_reused(matrix, dealer):
    ann = matrix.person("Ann", accepts=False)
    assert [advice(dealer, ann), advice(dealer, ann)] == [ACCEPT, ACCEPT]
    ann.look()
    (room,) = ann.invitations
    ann.do("join", room)
    dealer.tells("reachable", ann.id)
    dealer.send(cards("A♠", buttons=(Button("Stand on 19", "stand"),)), user=ann.id)

    dealer.stop()
    dealer.service.notes.clear()
    dealer.start()
    dealer.send(cards("K♥"), user=ann.id)
    assert [seen.buttons for seen in ann.read() if seen.is_poll] == [["Stand on 19"]]
    shown = [(s.room, s.text, s.encrypted, s.content["msgtype"], s.buttons) for s in ann.read() if s.is_text]
    assert shown == [(room, "A♠", True, "m.text", []), (room, "K♥", True, "m.text", [])]
    assert ann.invitations == []
    ann.say(room, "hit")
    assert (dealer.hears("hit").chat, dealer.hears("hit").user) == (None, ann.id)
    with pytest.raises(AssertionError, match="403"):
        ann.do("invite", room, matrix.bot())


def test_no_card_goes_to_a_room_with_a_third_member_even_an_invited_one(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    direct = matrix.room(ann, dealer, direct=True)
    assert dealer.hears("start").chat is None
    dealer.send(cards("A♠"), user=ann.id)

    ann.do("invite", direct, bob)
    open_room(dealer, ann)
    dealer.send(cards("K♥"), user=ann.id)
    assert [(seen.text, seen.room == direct) for seen in ann.read()] == [("A♠", True), ("K♥", False)]
    assert bob.read() == []
    ann.say(direct, "!new")
    assert dealer.hears("!new").chat == direct


def test_a_group_of_two_is_not_a_private_room(matrix, dealer):
    ann = matrix.person("Ann")
    group = dealer.joins(matrix, ann)
    open_room(dealer, ann)
    dealer.send(cards(), user=ann.id)
    assert [(seen.text, seen.room == group) for seen in ann.read()] == [("A♠", False)]


def test_an_unencrypted_direct_chat_gets_answers_but_no_cards(matrix, dealer):
    ann = matrix.person("Ann")
    plain = matrix.room(ann, dealer, direct=True, encrypted=False)
    asked = dealer.hears("start").id
    dealer.send(post("Hello!", reply_to=asked), user=ann.id)
    assert advice(dealer, ann, cards(reply_to=asked)) == ACCEPT
    assert [seen.text for seen in ann.read(plain)] == [
        "Hello!",
        "This chat isn't encrypted, so your cards go to the room “Your cards”. "
        "Look in your rooms and invitations.",
    ]


def test_someone_who_declines_is_not_invited_again_at_once(matrix, dealer):
    ann = matrix.person("Ann", accepts=False)
    advice(dealer, ann)
    ann.look()
    ann.do("leave", ann.invitations[0])
    dealer.wait_for(lambda: not dealer.account.ask("GET", "joined_rooms")["joined_rooms"], "the bot to leave")
    assert advice(dealer, ann) == f"Start an encrypted direct chat with {dealer.id}."

    direct = matrix.room(ann, dealer, direct=True)
    dealer.hears("start")
    dealer.send(cards(), user=ann.id)
    assert [(seen.room, seen.text) for seen in ann.read()] == [(direct, "A♠")]
    assert ann.invitations == []


def test_someone_who_left_their_room_gets_a_new_one(matrix, dealer):
    ann = matrix.person("Ann")
    open_room(dealer, ann)
    dealer.send(cards("A♠"), user=ann.id)
    ann.do("leave", ann.read()[0].room)
    open_room(dealer, ann)
    dealer.send(cards("K♥"), user=ann.id)
    first, second = ann.read()
    assert (second.text, second.room == first.room) == ("K♥", False)


def test_cards_wait_for_a_device_that_can_read_them(matrix, dealer):
    ann = matrix.person("Ann", encryption=False)
    open_room(dealer, ann)
    assert advice(dealer, ann).startswith("Cards come encrypted, so open Matrix in an app")
    dealer.service.told.clear()
    ann.set_up_encryption()
    dealer.tells("reachable", ann.id)
    dealer.send(cards(), user=ann.id)
    assert [seen.text for seen in ann.read()] == ["A♠"]
    assert ann.unreadable == []


def test_a_note_that_meets_the_limit_is_handed_back_and_shares_an_event_with_the_cards(matrix, dealer):
    ann = matrix.person("Ann")
    open_room(dealer, ann)
    matrix.synapse.limit(dealer.account, per_second=1, burst=1)
    with pytest.raises(NothingSent):
        for number in range(30):
            dealer.try_to_send(note := post(f"Note {number}"), user=ann.id)
    dealer.send(note, cards(), user=ann.id)
    assert [seen.text.split() for seen in ann.read()][number:] == [["Note", str(number), "A♠"]]
