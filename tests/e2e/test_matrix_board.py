"""The live table on Synapse, through real Redis and a worker. With `-s` these print their figures."""

import io
import json
import re
import threading
from contextlib import ExitStack
from urllib.parse import unquote

import pytest
from PIL import Image, ImageColor

from cardtable_adapters.pictures import colours
from tests.support.matrix import Matrix, matrix
from tests.support.matrix_client import Seen
from tests.support.matrix_server import Synapse
from tests.support.matrix_table import MatrixTable

pytestmark = pytest.mark.xdist_group("synapse")

__all__ = ["matrix"]

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")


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
    for _ in range(4):
        table.move("Check", "Call", private=table.asked is bob)
    # By now Bob is asked in private, and needs the group no more.
    votes = 0
    while "Final places" not in table.posts[-1].text:
        votes += table.asked is bob
        assert table.asked is not bob or table.poll(bob)
        table.move("Yes", "All in", "Call", private=True)

    onlooker.look()
    print(f"\nNotifications for an onlooker: {len(onlooker.notified - before_the_deal)}")
    assert onlooker.notified == before_the_deal
    assert [seen.content["msgtype"] for seen in onlooker.read(by=table.bot)].count("m.image") >= 2
    assert votes and any("wins" in seen.text for seen in table.private(bob))
    for person in table.players:
        assert {seen.encrypted for seen in person.read()} == {True}
        assert person.unreadable == []
        assert table.poll(person) is None


def test_a_move_costs_three_events_at_most(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy")
    table.open("holdem quick")
    before = [len(bots_events(table, player)) for player in table.players]
    hands = [
        "call call check  check check check  check check check  check check check",
        "raise call fold  bet call  check check  bet fold",
        "call call check  check bet call fold  check check  bet call",
        "fold raise call  bet fold",
    ]
    moves = " ".join(hands).split()
    for move in moves:
        if move in ("bet", "raise"):
            table.say(table.asked, f"!{move} min")
        else:
            table.tap(table.asked, move.title())
    assert "Hand 5" in table.prompt.text

    events = [bots_events(table, player)[start:] for player, start in zip(table.players, before, strict=True)]
    public = sum(event["room_id"] == table.room for event in events[0])
    private = sum(event["room_id"] != table.room for each in events for event in each)
    print(
        f"\nEvents for a move: {public / len(moves):.2f} in the group, {private / len(moves):.2f} in private"
    )
    assert public / len(moves) <= 3
    # The greeting, the lobby and one text for each hand.
    assert len(table.posts) == 2 + 5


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


def test_under_synapses_default_limits_cards_come_first_and_no_silence_is_long(stack, tmp_path):
    with Synapse(tmp_path, default_limits=True) as synapse, ExitStack() as cleanup:
        table = MatrixTable(stack, Matrix(synapse, cleanup), "Ann", "Bob", "Cy", "Dee")

        def is_shown(answer):
            for player in table.players:
                player.look()
            return re.search(answer, table.said)

        def say(player, text, answer):
            player.say(table.room, text)
            table.host.wait_until(lambda: is_shown(answer), answer)

        say(table.host, "!new holdem quick", "opens a table")
        for count, player in enumerate(table.players, 1):
            say(player, "!join", f"Seated, {count}")
        say(table.host, "!start", r"\w, your move")
        for _ in range(2):
            name = next(name for name, player in table.by_name.items() if player is table.asked)
            say(table.asked, "!fold", f"{name} folds")
        say(table.asked, "!fold", "last one in")

    def seconds(events, words=""):
        """By the homeserver's clock."""
        return [e["origin_server_ts"] / 1000 for e in events if words in e["content"].get("body", "")]

    in_group = [e for e in table.host.events if e["room_id"] == table.room and "state_key" not in e]
    answers = [event for event in in_group if event["sender"] == table.bot.id]
    commands = [event for event in in_group if event["sender"] != table.bot.id]
    silences = [min(at for at in seconds(answers) if at > asked) - asked for asked in seconds(commands)]
    to_first_prompt = seconds(answers, ", your move")[0] - seconds(commands, "!start")[0]
    print(
        f"\nLongest silence: {max(silences):.1f} s. From start to the first prompt: {to_first_prompt:.1f} s"
    )
    assert "the homeserver limits the bot's messages" in table.adapter.log
    assert max(silences) <= 15
    prompted = {name: seconds(answers, f"{name[0]}\u2060{name[1:]}, your move") for name in table.by_name}
    assert sum(map(bool, prompted.values())) == 3
    for name, prompts in prompted.items():
        assert not prompts or seconds(table.by_name[name].events, "Hand 1: you hold")[0] < prompts[0]
    assert min(seconds(answers, ", your move")) < min(
        seconds(e for e in answers if e["type"] == "m.reaction"), default=float("inf")
    )
