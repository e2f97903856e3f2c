"""The live table on Synapse, through real Redis and a worker. With `-s` these print their figures."""

import io
import json
import re
import threading
from urllib.parse import unquote

import pytest
from PIL import Image, ImageColor

from cardtable_adapters.pictures import colours
from tests.support.matrix import matrix
from tests.support.matrix_client import Seen
from tests.support.matrix_table import MatrixTable

pytestmark = pytest.mark.xdist_group("synapse")

__all__ = ["matrix"]

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
#: By the number of players. Two spaces end a round of betting.
HANDS = {
    3: [
        "call call check  check check check  check check check  check check check",
        "raise call fold  bet call  check check  bet fold",
        "call call check  check bet call fold  check check  bet call",
        "fold raise call  bet fold",
    ],
    6: [
        "call call fold call call check  check bet call fold call fold  check check check  bet call fold",
        "fold raise call fold fold call  check bet call fold  check check  bet fold",
    ],
}


def bots_events(table, reader):
    reader.look()
    return [event for event in reader.events if event["sender"] == table.bot.id]


def test_a_whole_encrypted_game_on_elements_engine_notifies_no_onlooker(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy", "Dee", app=matrix.element_user)
    *players, onlooker = table.players
    bob = table.by_name["Bob"]
    table.say(table.host, "!new holdem quick late=0")
    for player in players:
        table.tap(player, "Join")
    table.accept_invitations()
    onlooker.look()
    before_the_deal = onlooker.notified

    table.tap(table.host, "Start")
    for label in ("Call", "Call", "Check", "Fold", "Fold"):
        table.move(label, private=table.asked is bob)
    # By now Bob is asked in private, and needs the group no more.
    votes = 0
    while "Final places" not in table.posts[-1].text:
        votes += table.asked is bob
        assert table.asked is not bob or table.poll(bob)
        table.move("Yes", "All in", "Call", private=True)

    onlooker.look()
    print(f"\nNotifications for an onlooker: {len(onlooker.notified - before_the_deal)}")
    assert before_the_deal and onlooker.notified == before_the_deal
    assert [seen.content["msgtype"] for seen in onlooker.read(by=table.bot)].count("m.image") >= 2
    assert votes and any("wins" in seen.text for seen in table.private(bob))
    for person in table.players:
        assert {seen.encrypted for seen in person.read()} == {True}
        assert person.unreadable == []
        assert table.poll(person) is None


@pytest.mark.parametrize("people", HANDS)
def test_a_move_costs_three_events_at_most(stack, matrix, people):
    hands = HANDS[people]
    table = MatrixTable(stack, matrix, *["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"][:people])
    table.open("holdem quick")
    before = [len(bots_events(table, player)) for player in table.players]
    moves = " ".join(hands).split()
    for move in moves:
        if move in ("bet", "raise"):
            table.say(table.asked, f"!{move} min")
        else:
            table.tap(table.asked, move.title())
    assert f"Hand {len(hands) + 1}" in table.prompt.text

    events = [bots_events(table, player)[start:] for player, start in zip(table.players, before, strict=True)]
    public = sum(event["room_id"] == table.room for event in events[0])
    private = sum(event["room_id"] != table.room for each in events for event in each)
    in_group, in_all = public / len(moves), (public + private) / len(moves)
    print(f"\nEvents for a move among {people}: {in_group:.2f} in the group, {in_all:.2f} in all rooms")
    assert in_group <= 3
    assert in_all <= 3 or people < 6
    # The greeting, the lobby and one text for each hand.
    assert len(table.posts) == 2 + len(hands) + 1


def test_no_text_picture_file_or_button_shows_a_hidden_card(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy")
    table.open("holdem quick")
    table.move("Call", private=True)
    table.move("Call")
    table.say(table.host, "!cards")
    table.say(table.host, "!status")
    table.say(table.host, "!proof")
    table.tap(table.asked, "More…")

    def shows_a_face(reader, event):
        content = event["content"].get("m.new_content", event["content"])
        if content.get("msgtype") != "m.image":
            return False
        image = Image.open(io.BytesIO(reader.download(Seen("", "", "", content, True)))).convert("RGB")
        pixels = {colour: count for count, colour in image.getcolors()}
        return sum(pixels.get(ImageColor.getrgb(each), 0) for each in (colours.RED, colours.INK)) > 1000

    hands = []
    for player in table.players:
        events = bots_events(table, player)
        public = [event for event in events if event["room_id"] == table.room]
        private = [event for event in events if event["room_id"] != table.room]
        assert CARD.findall(json.dumps(public, ensure_ascii=False)) == []
        assert {event["content"].get("msgtype") for event in public} >= {"m.image", None}
        assert not any(shows_a_face(player, e) or e["content"].get("msgtype") == "m.file" for e in public)
        assert any(shows_a_face(player, event) for event in private)
        # A reaction is never encrypted.
        assert "m.reaction" not in {event["type"] for event in private}
        assert {seen.encrypted for seen in player.read()} == {True}
        hands.append(set(CARD.findall(json.dumps(private, ensure_ascii=False))))
    assert ([len(hand) for hand in hands], len(set.union(*hands))) == ([2, 2, 2], 6)


def test_killed_in_mid_edit_the_table_comes_back_right_and_no_move_counts_twice(stack, matrix):
    proxy = matrix.proxy()
    table = MatrixTable(stack, matrix, "Ann", "Bob", matrix_homeserver=proxy.url)
    table.open("holdem quick")

    def killed_at(number, label):
        """The homeserver takes the event of that number, and the adapter dies before it learns so."""
        sent, killed = iter(range(1, 100)), threading.Event()

        def kill(path, status, answer):
            is_event = f"/rooms/{table.room}/" in unquote(path) and answer.keys() == {"event_id"}
            if is_event and next(sent) == number:
                table.adapter.kill()
                killed.set()

        proxy.rewrite = kill
        table.asked.tap(table.prompt, next(key for key in table.prompt.buttons if key.startswith(label)))
        assert killed.wait(60)
        table.start_adapter()
        table.settle()

    killed_at(1, "Call")
    assert table.said.count(" calls ") == 1
    assert {"Check", "Fold", "More…"} <= set(table.prompt.buttons)
    # The old table has been closed, and the new one's picture is still a notice.
    killed_at(4, "Fold")

    assert table.said.count(" folds") == 1
    *_, picture, record, new_picture, board = table.host.read(table.room, by=table.bot)
    assert [seen.content["msgtype"] for seen in (picture, record, new_picture, board)] == [
        "m.image",
        "m.notice",
    ] * 2
    assert (record.text[:6], board.text[:6]) == ("Hand 1", "Hand 2")
    assert (len(table.posts), len(board.buttons)) == (4, 3)
    assert " calls " in table.move("Call")
