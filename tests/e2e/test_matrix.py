"""Whole games and mishaps on Synapse, through real Redis and a real worker."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.matrix import matrix
from tests.support.matrix_table import MatrixTable
from tests.support.processes import wait_for
from tests.support.stack import CARDTABLE

pytestmark = pytest.mark.xdist_group("synapse")

__all__ = ["matrix"]

TO_THE_END = ("Yes", "Call", "All in", "Stand", "Auto")


def said(table):
    return "\n".join(seen.text for seen in table.posts)


def test_three_play_blackjack_in_an_encrypted_room_and_a_kill_loses_and_doubles_no_move(stack, matrix):
    table = MatrixTable(stack, matrix, "Ann", "Bob", "Cy", log_level="debug")
    by_name = dict(zip(("Ann", "Bob", "Cy"), table.players, strict=True))
    opening = table.open("blackjack quick banter=off double_every=1")
    order = re.search(r"The order is (\w+), (\w+), (\w+)\.", opening).groups()
    for player in table.players:
        player.wait_to_read("your cards")
        assert len([seen for seen in table.private(player) if "your cards" in seen.text]) == 1
    assert "your cards" not in said(table)

    first = table.adapter
    first.kill()
    raises = [(order[(bet - 1) % 3], bet) for bet in range(1, 34)]
    for name, bet in raises:
        by_name[name].say(table.room, f"!raise to {bet}")
    stack.advance_clock(600)
    # Killed again in the middle of handing them over, it must read them a second time.
    table.start_adapter()
    wait_for(lambda: not table.gateway.settled(), "the first move to be handed over", timeout=60)
    table.adapter.kill()
    table.start_adapter()
    table.host.wait_to_read("raises to $33")
    table.settle()
    made = re.findall(r"^(\w+) (?:bets|raises to) \$(\d+)", said(table), re.MULTILINE)
    assert [(name, int(bet)) for name, bet in made] == raises
    assert not re.search("not your turn|out of time", said(table))

    assert re.search(r"Final places: 1\. \w+ · \d\. \w+ · \d\. \w+", table.play_out(*TO_THE_END))
    for player in table.players:
        assert {seen.encrypted for seen in player.read()} == {True}
        assert player.unreadable == []
    assert table.host.download(next(s for s in table.host.seen if s.text == "table.png"))[:4] == b"\x89PNG"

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
    while "Damage scored" not in said(table):
        table.move("Accept", "Auto")
    assert "win the tournament" in table.play_out(*TO_THE_END)

    table.tap(table.host, "Proof")
    record = table.host.download(table.host.seen[-1])
    verified = subprocess.run([*CARDTABLE, "verify", "-"], input=record, env=stack.env, capture_output=True)
    assert (verified.returncode, verified.stderr) == (0, b"")


def test_odd_names_stay_text_and_a_player_without_a_private_room_still_gets_their_cards(stack, matrix):
    """Field cases 2, 3, 6, 7 and 12."""
    table = MatrixTable(stack, matrix, "<b>_*[x", "@room", "!fold", "\u200b", "Alex", "Alex")
    shy = table.players[-1]
    shy.accepts = False
    table.say(table.host, "!new blackjack")
    for player in table.players:
        player.say(table.room, "!join")
    table.host.wait_to_read("Seated, 6")
    table.settle()
    names = re.findall(r"Seated, 6 of 8: (.*?)\. ", said(table))[-1].split(", ")
    assert names[:3] == ["<b>_*[x", "@\u2060room", "!fold"]
    assert len({name.strip("\u200b ") for name in names} - {""}) == 6
    advice = next(seen for seen in table.posts if shy.id in seen.mentions)
    assert f"<b>{names[-1]}</b>" in advice.content["formatted_body"]
    assert "I can't message you in private. Accept my invitation to the room “Your cards”." in advice.text

    assert "Round 1" in table.say(table.host, "!start")
    assert table.private(shy) == []
    direct = matrix.room(shy, table.bot, direct=True)
    dealt = shy.wait_to_read("your cards: ", direct)
    table.settle()
    seen_so_far = len(shy.read())
    shy.say(direct, "cards")
    again = shy.wait_to_read("your cards: ", direct, after=seen_so_far)
    assert (again.text, again.encrypted) == (dealt.text, True)

    assert "your cards" not in said(table)
    for seen in table.posts:
        assert "<b>_*" not in seen.content["formatted_body"]
        assert "room" not in seen.content["m.mentions"]
        assert not re.search(r"^!fold|@room", seen.text, re.MULTILINE)


def test_old_buttons_upgrades_and_removal(stack, matrix):
    """Field cases 15, 4, 11 and 19, in one hand."""
    table = MatrixTable(stack, matrix, "Ann", "Bob", room={"preset": "public_chat"})
    ann, bob = table.players
    table.open("blackjack")
    opener, stale = table.asked, table.prompt
    table.say(opener, "!bet 2")
    other = table.asked
    table.say(other, "!raise to 9")
    refusal = table.tap(opener, "Check", on=stale)
    assert "That turn is over, so nothing was played. Now: Call $7" in refusal
    assert table.posts[-1].mentions == [opener.id]

    live = table.prompt
    tap = opener.react(live, "Call $7")
    ann.wait_to_read("calls $7")
    table.settle()
    opener.account.ask("PUT", "rooms", table.room, "redact", tap, "undo", body={})
    assert "That turn is over" in table.tap(opener, "Call $7", on=live)
    assert said(table).count("calls $7") == 1

    table.adapter.kill()
    table.room = ann.upgrade(table.room)
    bob.do("join", table.room)
    table.start_adapter()
    ann.wait_to_read("Pot $22", table.room)
    table.settle()
    assert "Pot $22" in table.say(bob, "!status")
    assert "calls" not in said(table)

    ann.do("kick", table.room, table.bot)
    wait_for(lambda: not table.gateway.is_seated(bob.id), "the table to close")
    table.settle()


def test_a_flood_limit_or_a_muted_bot_costs_no_seat_and_no_turn(stack, matrix):
    """Field case 8."""
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
    table = MatrixTable(stack, matrix, *names, room={"encrypted": False})
    table.say(table.host, "!new blackjack")
    matrix.synapse.limit(table.bot, per_second=1, burst=1)
    for player in table.players:
        player.say(table.room, "!join")
    table.host.wait_to_read("Seated, 6")
    wait_for(lambda: "the homeserver limits the bot's messages" in table.adapter.log, "a 429")
    matrix.synapse.limit(table.bot, per_second=0, burst=0)
    assert re.findall(r"^(\w+) joins\.", said(table), re.MULTILINE) == names

    table.host.set_levels(table.room, events_default=10)
    table.host.say(table.room, "!start")
    wait_for(lambda: "the homeserver refused a post" in table.adapter.log, "a 403")
    stack.advance_clock(120)
    table.host.set_levels(table.room, events_default=0)
    table.host.wait_to_read("your bet")
    table.settle()
    assert "out of time" not in said(table)


def test_an_outage_and_a_restored_backup_of_the_keys_cost_no_move(stack, matrix, tmp_path):
    table = MatrixTable(stack, matrix, "Ann", "Bob")
    keys = stack.data_dir / "matrix"
    backup = shutil.copytree(keys, tmp_path / "backup")
    table.open("blackjack")
    matrix.synapse.kill()
    try:
        wait_for(lambda: "waiting for the Matrix homeserver" in table.adapter.log, "the outage to be noticed")
        stack.advance_clock(600)
    finally:
        matrix.synapse.start()
    table.asked.say(table.room, "!bet 3")
    table.host.wait_to_read("bets $3")
    table.settle()

    assert table.adapter.stop() == 0
    shutil.rmtree(keys)
    shutil.copytree(backup, keys)
    assert "this turn starts again" in table.answer_to(table.start_adapter)
    assert "calls $3" in table.say(table.asked, "!call")
    before = len(table.host.read())
    table.host.say(table.room, "!cards")
    assert table.host.wait_to_read("your cards", after=before).room != table.room
    assert not re.search("out of time|decrypt", said(table))
    assert table.host.unreadable == []


def test_a_wrong_password_stops_the_adapter_with_one_line(stack, matrix):
    bot = matrix.bot()
    adapter = stack.start_adapter("matrix", **bot.settings | {"matrix_password": "not-the-password"})
    assert adapter.wait(60) != 0
    (line,) = adapter.log.splitlines()
    assert f"Matrix refused the login of {bot.id} (M_FORBIDDEN): check CARDTABLE_MATRIX_USER and" in line
    assert "not-the-password" not in line
