"""Group rooms, on Synapse."""

import io

import pytest
from PIL import Image

from cardtable.chat import Button, File, Line, Mention, Message, Picture, PictureSeat, Post, Span, Turn
from cardtable_adapters import pictures
from cardtable_adapters.adapter import ChatGone, RetryLater
from cardtable_adapters.matrix.outbound.rate_limit import EventBudget
from tests.support.matrix_stand_in import post

pytestmark = pytest.mark.xdist_group("synapse")

TABLE = Picture("Showdown", (PictureSeat(1, "Ann", "$50"), PictureSeat(2, "山田", "$40")))
BUTTONS = (Button("Call $20", "call", 7), Button("Fold", "fold", 7))


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_room_carries_commands_in_and_posts_pictures_and_files_out(matrix, dealer, encrypted):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann, encrypted=encrypted)
    event = ann.say(room, "!proof")
    assert dealer.heard(1) == [Message(f"{room} {event}", room, ann.id, "!proof", "Ann", admin=True)]

    record = File("game.json", '{"é": 1}')
    answer = post("Done.", picture=TABLE, file=record, reply_to=f"{room} {event}", aside=True)
    dealer.send(answer, chat=room)
    dealer.send(answer, chat=room)
    picture, text, file = ann.read(room, by=dealer)
    assert Image.open(io.BytesIO(ann.download(picture))).width == picture.content["info"]["w"] == 900
    assert (picture.text, picture.content["filename"]) == ("The table: Showdown", "table.png")
    assert text.text == "Done.\nIn the picture, Seat 2 is 山田"
    assert text.content["m.relates_to"] == {"m.in_reply_to": {"event_id": event}}
    assert (file.text, ann.download(file).decode()) == ("game.json", '{"é": 1}')
    assert {seen.encrypted for seen in (picture, text, file)} == {encrypted}
    assert ("url" in picture.content, "file" in picture.content) == (not encrypted, encrypted)


def test_the_text_arrives_when_drawing_or_an_upload_fails(matrix, dealer, monkeypatch):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    too_big = File("game.json", "x" * 300_000, instead=(Line("news", (Span("text", "Ask the operator."),)),))
    dealer.send(post("The secret.", file=too_big), chat=room)
    monkeypatch.setattr(pictures, "png", lambda picture: 1 / 0)
    dealer.send(post("Ann wins.", picture=TABLE), chat=room)
    assert [seen.text for seen in ann.read(room)] == ["The secret.\nAsk the operator.", "Ann wins."]


def test_a_prompt_alerts_its_player_and_is_answered_by_a_tap_or_a_reply(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob)
    old = Post("p1", (Line("prompt", (Span("mention", "Ann", ann.id),)),), buttons=(Button("Bet", "bet", 6),))
    lines = (Line("echo", (Span("text", "Ann: grins"),)), Line("prompt", (Span("mention", "Bob", bob.id),)))
    dealer.send(old, Post("p2", lines, prompt=Turn(7, (bob.id,)), buttons=BUTTONS), chat=room)
    (prompt,) = bob.read(room)
    assert (prompt.text, prompt.mentions, prompt.buttons) == ("Bob", [bob.id], ["Call $20", "Fold"])

    dealer.stop()
    bob.react(prompt, "👍")
    bob.react(prompt, "Call $20")
    bob.say(room, f"> <{dealer.id}> !fold\n\n40", reply_to=prompt)
    dealer.start()
    heard = [(m.user, m.text, m.turn, m.addressed, m.admin) for m in dealer.heard(2)]
    assert heard == [(bob.id, "!call", 7, True, False), (bob.id, "40", 7, True, False)]


def test_a_player_named_at_room_alerts_nobody(matrix, dealer):
    ann = matrix.person("Ann")
    levels = {"notifications": {"room": 0}}
    room = dealer.joins(matrix, ann, encrypted=False, power_level_content_override=levels)
    dealer.send(post(Span("name", "@room"), " joins. ", Span("name", "Ann"), " too."), chat=room)
    dealer.send(post(Span("mention", "Ann", ann.id), ", your turn."), chat=room)

    def alerts():
        found = ann.account.ask("GET", "notifications", only="highlight")["notifications"]
        return [each["event"]["content"]["body"] for each in found]

    assert ann.wait_until(alerts, "an alert") == ["Ann, your turn."]


def test_edits_notices_and_malformed_events_are_passed_over(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob)
    first = ann.say(room, "!call")
    ann.say(room, "* !fold", **{"m.relates_to": {"rel_type": "m.replace", "event_id": first}})
    ann.say(room, "!fold", msgtype="m.notice")
    ann.say(room, 7)
    ann.send_raw(room, "m.reaction", {"m.relates_to": "nothing"})
    ann.send_raw(room, "m.room.encrypted", {})
    ann.send_raw(room, "m.room.member.like", {"membership": 1})
    pill = f'!kick <a href="https://matrix.to/#/{bob.id}">Bob</a>'
    ann.say(room, "!kick Bob", format="org.matrix.custom.html", formatted_body=pill)
    assert dealer.hears("!kick Bob").mentions == (Mention("Bob", bob.id),)
    assert [message.text for message in dealer.heard(2)] == ["!call", "!kick Bob"]


@pytest.mark.parametrize("version", ["10", "12"])
def test_power_levels_are_admin_rights(matrix, dealer, version):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    room = dealer.joins(matrix, ann, bob, encrypted=False, room_version=version)
    creator = {ann.id: 100} if version == "10" else {}
    for text, raised in [("as moderator", {bob.id: 50}), ("demoted", {})]:
        ann.set_levels(room, users=creator | raised)
        bob.say(room, text)
        assert dealer.hears(text).admin == bool(raised)
    ann.say(room, "as creator")
    assert dealer.hears("as creator").admin


def test_history_from_before_joining_is_skipped_also_on_rejoining(matrix, dealer):
    ann = matrix.person("Ann")
    room = ann.create_room(encrypted=False)
    ann.say(room, "!before")
    ann.do("invite", room, dealer)
    dealer.tells("added_to", room)
    ann.say(room, "!during")
    dealer.hears("!during")

    ann.do("kick", room, dealer)
    dealer.tells("removed_from", room)
    with pytest.raises(ChatGone):
        dealer.send(post("Anyone?"), chat=room)
    ann.say(room, "!without")
    ann.do("invite", room, dealer)
    dealer.wait_for(lambda: dealer.service.told.count(("added_to", room)) == 2, "the second arrival")
    ann.say(room, "!after")
    dealer.hears("!after")
    assert [message.text for message in dealer.service.messages] == ["!during", "!after"]


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_command_between_the_invitation_and_the_bots_arrival_counts(matrix, dealer, encrypted):
    ann = matrix.person("Ann")
    room = ann.create_room(encrypted=encrypted)
    ann.say(room, "!before")
    dealer.stop()
    ann.do("invite", room, dealer)
    for number in range(22):
        ann.say(room, f"!new {number}")
    dealer.start()
    assert [message.text for message in dealer.heard(22)] == [f"!new {number}" for number in range(22)]


def test_invitations_and_removals_while_it_was_down_count(matrix, dealer):
    ann = matrix.person("Ann")
    old = dealer.joins(matrix, ann)
    dealer.stop()
    ann.do("kick", old, dealer)
    new = ann.create_room(dealer)
    dealer.start()
    dealer.tells("added_to", new)
    assert dealer.service.told == [("added_to", old), ("removed_from", old), ("added_to", new)]


def test_two_upgrades_while_it_was_down_are_followed_in_order(matrix, dealer):
    ann = matrix.person("Ann")
    first = dealer.joins(matrix, ann, preset="public_chat", room_version="10")
    dealer.stop()
    ann.say(first, "!call")
    second = ann.upgrade(first, "11")
    third = ann.upgrade(second)
    dealer.start()
    dealer.tells("added_to", third)
    ann.wait_until(lambda: ann.members(first) == ann.members(second) == {ann.id}, "the bot to leave")
    ann.say(third, "!fold")
    assert [(m.chat, m.text) for m in dealer.heard(2)] == [(first, "!call"), (third, "!fold")]
    moves = [news for news in dealer.service.told if news[0] != "added_to"]
    assert moves == [("chat_moved", first, second), ("chat_moved", second, third)]


def test_posts_wait_until_the_bot_is_invited_to_the_upgraded_room(matrix, dealer):
    ann = matrix.person("Ann")
    old = dealer.joins(matrix, ann)
    new = ann.upgrade(old)
    ann.say(old, "upgraded")
    dealer.hears("upgraded")
    with pytest.raises(RetryLater):
        dealer.try_to_send(post("Your turn."), chat=old)
    ann.do("invite", new, dealer)
    dealer.tells("chat_moved", old, new)
    dealer.send(post("Your turn."), chat=new)
    assert [(seen.room, seen.text) for seen in ann.read(by=dealer)] == [(new, "Your turn.")]


def test_a_table_moves_only_between_rooms_that_name_each_other(matrix, dealer):
    ann, bob = matrix.person("Ann"), matrix.person("Bob")
    anns = dealer.joins(matrix, ann, encrypted=False, room_version="10")
    claim = {"predecessor": {"room_id": anns, "event_id": "$x"}}
    bobs = dealer.joins(matrix, bob, encrypted=False, room_version="10", creation_content=claim)
    tombstone = {"body": "Moved", "replacement_room": anns}
    bob.account.ask("PUT", "rooms", bobs, "state", "m.room.tombstone", body=tombstone)
    ann.say(anns, "!status")
    dealer.hears("!status")
    assert dealer.service.told == [("added_to", anns), ("added_to", bobs)]


def test_under_a_rate_limit_text_arrives_in_order_and_buttons_give_way(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    matrix.synapse.limit(dealer.account, per_second=1, burst=1)
    many = tuple(Button(f"Bet {n}", f"bet {n}") for n in range(40))
    dealer.send(post("One", buttons=many), chat=room)
    dealer.send(post("Two", buttons=BUTTONS, picture=TABLE), chat=room)
    one, two = ann.read(room)
    assert (one.text, two.text, two.buttons) == ("One", "Two", [])
    assert len(one.buttons) < 40


def test_a_limited_account_shows_the_first_buttons_if_three_fit(matrix, dealer, monkeypatch):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann, encrypted=False)
    labels = ["Call", "Fold", "Raise", "Half", "Pot", "All in"]
    for spare in (2, 3):
        monkeypatch.setattr(EventBudget, "spare", lambda self, wanted, spare=spare: spare)
        dealer.send(post("Your bet.", buttons=tuple(Button(label, label) for label in labels)), chat=room)
    assert [seen.buttons for seen in ann.read(room)] == [[], ["Call", "Fold", "Raise"]]
