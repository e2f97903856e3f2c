"""Whatever a release stored, this one opens whole. tests/support/format_snapshot.py makes the files."""

import gzip
import json
from pathlib import Path

import pytest

from cardtable.store.formats import FORMAT, read_set_aside
from cardtable.table.proof.verify import verify
from cardtable_workers.runtime.wiring import installed_games
from tests.support.format_snapshot import StillDesk, ask, play_until, restore, survey

FILES = sorted(Path(__file__).parent.glob("*.json.gz"))


def read(file):
    return json.loads(gzip.decompress(file.read_bytes()))


@pytest.fixture(params=FILES, ids=lambda file: file.name)
def saved(request):
    return read(request.param)


@pytest.fixture
def desk(stack, saved):
    restore(stack.database, saved)
    stack.database.redis.config_set("appendfsync", "no")
    return StillDesk(stack, saved["at"])


def test_every_table_shows_the_same_cards_sums_and_turn(desk, saved):
    assert {chat: survey(desk, chat) for chat in saved["seen"]} == saved["seen"]


def test_every_game_plays_on_and_its_record_verifies(desk, saved):
    for chat in saved["seen"]:
        host = f"ann@{chat}"
        for text in ("!start", "!resume"):
            ask(desk, host, text, chat)
        (post,) = ask(desk, host, "!status", chat)
        if post.status == "playing":
            assert play_until(desk, chat, post, r"(Round|Hand) \d+[.:] [A-Zt]|Final places")
            ask(desk, host, "!end", chat)
        record = ask(desk, host, "!proof", chat)[0].file.text.splitlines()
        assert "Verified" in list(verify(installed_games(), record))[-1]


def test_what_was_waiting_is_played_and_delivered_once(desk):
    assert not desk.submit("ann", "!fold", "busy", name="waiting")
    apology, move = desk.texts("busy")
    assert "set that command aside" in apology and "bets $7" in move
    assert '"!call"' in read_set_aside(desk.redis.lindex("ct:aside", 0)).stored


def test_a_linked_chat_that_moved_still_shares_its_table(desk):
    assert ask(desk, "dee", "!status", "guest-moved")[0].status == "playing"
    assert desk.gateway.recall("note", "ann@flop") == "kept"


def test_the_present_format_of_the_store_and_of_each_game_has_a_file():
    hashes = [
        {field: value for _, field, value in commands}
        for file in FILES
        for key, commands in read(file)["keys"].items()
        if key.startswith("ct:table:")
    ]
    matches = [(each["format"], json.loads(each["table"]).get("match")) for each in hashes]
    kept = {(number, match["game"], match["version"]) for number, match in matches if match}
    assert kept >= {(FORMAT, name, installed_games()[name].version) for name in ("blackjack", "pokermon")}
