"""Whole games and mishaps on Synapse, through real Redis and a real worker."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.matrix import matrix
from tests.support.matrix_table import TO_THE_END, MatrixTable
from tests.support.processes import wait_for
from tests.support.stack import CARDTABLE

pytestmark = pytest.mark.xdist_group("synapse")

__all__ = ["matrix"]

PLAIN = {"encrypted": False}


def test_three_play_blackjack_in_an_encrypted_room_and_a_kill_loses_and_doubles_no_move(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy", log_level="debug")
    opening = table.open("blackjack quick banter=off double_every=1 board=off")
    order = re.search(r"The order is (\w+), (\w+), (\w+)\.", opening).groups()
    for player in table.players:
        player.wait_to_read("your cards")
        assert len([seen for seen in table.private(player) if "your cards" in seen.text]) == 1
    assert "your cards" not in table.said

    first = table.adapter
    first.kill()
    raises = [(order[(bet - 1) % 3], bet) for bet in range(1, 34)]
    for name, bet in raises:
        table.by_name[name].say(table.room, f"!raise to {bet}")
    stack.advance_clock(600)
    # Killed again in the middle of handing them over, it must read them a second time.
    table.start_adapter()
    wait_for(lambda: not table.gateway.settled(), "the first move to be handed over", timeout=60)
    table.adapter.kill()
    table.start_adapter()
    table.host.wait_to_read("raises to $33")
    table.settle()
    made = re.findall(r"^(\w+) (?:bets|raises to) \$(\d+)", table.said, re.MULTILINE)
    assert [(name, int(bet)) for name, bet in made] == raises
    assert not re.search("not your turn|out of time", table.said)

    assert re.search(r"Final places: 1\. \w+ · \d\. \w+ · \d\. \w+", table.play_out(*TO_THE_END))
    for player in table.players:
        assert {seen.encrypted for seen in player.read()} == {True}
        assert player.unreadable == []
    assert (
        table.host.download(next(s for s in table.host.seen if s.content["msgtype"] == "m.image"))[:4]
        == b"\x89PNG"
    )

    session = json.loads(next(stack.data_dir.rglob("session.json")).read_text())
    secrets = [
        table.bot.password,
        session["token"],
        session["pickle_key"],
        session["master_seed"],
        "your cards",
    ]
    logs = "".join(process.log for process in stack.processes)
    assert [secret for secret in secrets if secret in logs] == []


def test_a_pokermon_tournament_is_played_by_taps_and_its_proof_verifies(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy")
    table.open("pokermon quick")
    table.move("Call")
    table.move("Challenge")
    assert " challenges " in table.move()
    while "Damage scored" not in table.said:
        table.move("Accept", "Auto")
    table.play_out("Yes", "All in", *TO_THE_END)
    assert "win the tournament" in table.said

    table.tap(table.host, "Proof")
    record = table.host.download(table.host.seen[-1])
    verified = subprocess.run([*CARDTABLE, "verify", "-"], input=record, env=stack.env, capture_output=True)
    assert (verified.returncode, verified.stderr) == (0, b"")


def test_six_odd_names_join_under_a_flood_limit_and_one_has_no_private_room(stack, matrix):
    """Field cases 2, 3, 6, 7, 8 and 12."""
    table = MatrixTable(stack, matrix, "<b>_*[x", "@room", "!fold", "\u200b", "Alex", "Alex", room=PLAIN)
    shy = table.players[-1]
    shy.accepts = False
    table.say(table.host, "!new blackjack board=off")
    matrix.synapse.limit(table.bot, per_second=1, burst=1)
    for player in table.players:
        player.say(table.room, "!join")
    table.host.wait_to_read("Seated, 6")
    table.settle()
    assert "the homeserver limits the bot's messages" in table.adapter.log
    matrix.synapse.limit(table.bot, per_second=0, burst=0)
    names = re.findall(r"Seated, 6 of 8: (.*?)\. ", table.said)[-1].split(", ")
    assert re.findall(r"^(?:· )?(.+) joins\.", table.said, re.MULTILINE) == [*names[:4], "Alex", names[5]]
    assert names[:3] == ["<b>_*[x", "@\u2060room", "!fold"]
    assert len({name.strip("\u200b ") for name in names} - {""}) == 6
    advice = next(seen for seen in table.posts if shy.id in seen.mentions)
    assert f"<b>{names[-1]}</b>, I can't message you in private." in advice.content["formatted_body"]
    assert "Accept my invitation to the room “Your cards”." in advice.text

    table.host.set_levels(table.room, events_default=10)
    table.host.say(table.room, "!start")
    wait_for(lambda: "the homeserver refused a post" in table.adapter.log, "a 403")
    stack.advance_clock(120)
    table.host.set_levels(table.room, events_default=0)
    table.host.wait_to_read("your bet")
    table.settle()
    assert "out of time" not in table.said

    assert table.private(shy) == []
    direct = matrix.room(shy, table.bot, direct=True)
    dealt = shy.wait_to_read("your cards: ", direct)
    table.settle()
    seen_so_far = len(shy.read())
    shy.say(direct, "cards")
    again = shy.wait_to_read("your cards: ", direct, after=seen_so_far)
    assert (again.text, again.encrypted) == (dealt.text.splitlines()[-1], True)

    assert "your cards" not in table.said
    for seen in table.posts:
        assert "<b>_*" not in seen.content["formatted_body"]
        assert "room" not in seen.content["m.mentions"]
        assert not re.search(r"^!fold|@room", seen.text, re.MULTILINE)


def test_one_hand_outlasts_an_outage_old_buttons_a_restore_and_an_upgrade(stack, matrix, tmp_path):
    """Field cases 15, 11, 4 and at last 19."""
    table = MatrixTable(stack, matrix, "Ann", "Bob", room={"preset": "public_chat"})
    ann, bob = table.players
    keys = stack.data_dir / "matrix"
    backup = shutil.copytree(keys, tmp_path / "backup")
    table.open("blackjack board=off")
    opener, stale = table.asked, table.prompt

    matrix.synapse.kill()
    try:
        wait_for(lambda: "waiting for the Matrix homeserver" in table.adapter.log, "the outage to be noticed")
        stack.advance_clock(600)
    finally:
        matrix.synapse.start()
    opener.say(table.room, "!bet 2")
    ann.wait_to_read("bets $2")
    table.settle()

    assert table.adapter.stop() == 0
    shutil.rmtree(keys)
    shutil.copytree(backup, keys)
    before = len(ann.read())
    table.start_adapter()
    ann.wait_to_read("this turn starts again", after=before)
    table.settle()
    assert "raises to $9" in table.say(table.asked, "!raise to 9")
    before = len(ann.read())
    ann.say(table.room, "!cards")
    assert ann.wait_to_read("your cards", after=before).room != table.room
    assert not re.search("out of time|decrypt", table.said)
    assert ann.unreadable == []

    refusal = table.tap(opener, "Check", on=stale)
    assert "That turn is over, so nothing was played. Now: Call $7" in refusal
    assert table.posts[-1].mentions == [opener.id]

    live = table.prompt
    tap = opener.react(live, "Call $7")
    ann.wait_to_read("calls $7")
    table.settle()
    opener.delete(table.room, tap)
    assert "That turn is over" in table.answer_to(lambda: opener.react(live, "Call $7"))
    assert table.said.count("calls $7") == 1

    table.adapter.kill()
    table.room = ann.upgrade(table.room)
    bob.do("join", table.room)
    table.start_adapter()
    assert "Pot $22" in ann.wait_to_read("carries on here", table.room).text
    table.settle()
    assert "Pot $22" in table.say(bob, "!status")
    assert "calls" not in table.said

    ann.do("kick", table.room, table.bot)
    wait_for(lambda: not table.gateway.is_seated(bob.id), "the table to close")
    table.settle()


def test_a_wrong_password_stops_the_adapter_with_one_line(stack, matrix):
    bot = matrix.bot()
    wrong = {"matrix_password": "not-the-password", "metrics_port": 0}
    adapter = stack.start_adapter("matrix", **bot.settings | wrong)
    assert adapter.wait(60) != 0
    (line,) = adapter.log.splitlines()
    assert f"Matrix refused the login of {bot.id} (M_FORBIDDEN): check CARDTABLE_MATRIX_USER and" in line
    assert "not-the-password" not in line
