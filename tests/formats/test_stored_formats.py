"""Whatever a release stored, this one opens whole. tests/support/format_snapshot.py makes the files."""

import gzip
import json
from pathlib import Path

import pytest

from cardtable.store.admin.inspection import read_tables, table_ids
from cardtable.store.formats import FORMAT, read_set_aside
from cardtable.table.proof.verify import verify
from cardtable_workers.runtime.wiring import installed_games
from tests.support.format_snapshot import LOBBIES, FrozenClockService, ask, play_until, restore, survey

FILES = sorted(Path(__file__).parent.glob("*.json.gz"))


def read(file):
    return json.loads(gzip.decompress(file.read_bytes()))


@pytest.fixture(params=FILES, ids=lambda file: file.name)
def saved(request):
    return read(request.param)


@pytest.fixture
def service(stack, saved):
    restore(stack.database, saved)
    stack.database.redis.config_set("appendfsync", "no")
    return FrozenClockService(stack, saved["at"])


def test_every_table_shows_the_same_cards_sums_and_turn(service, saved):
    assert {chat: survey(service, chat) for chat in saved["seen"]} == saved["seen"]


def test_every_game_plays_on_and_its_record_verifies(service, saved):
    for chat in saved["seen"]:
        host = f"ann@{chat}"
        for text in ("!start", "!resume"):
            ask(service, host, text, chat)
        (post,) = ask(service, host, "!status", chat)
        if post.status == "playing":
            assert not post.prompt or play_until(
                service, chat, post, r"(Round|Hand) \d+[.:] [A-Zt]|Final places"
            )
            service.submit(host, "!end", chat, admin=True)
            service.texts()
        record = ask(service, host, "!proof", chat)[0].file.text.splitlines()
        assert "Verified" in list(verify(installed_games(), record))[-1]


def test_what_was_waiting_is_played_and_delivered_once(service):
    assert not service.submit("ann", "!fold", "busy", name="waiting")
    apology, move = service.texts("busy")
    assert "set that command aside" in apology and "bets $7" in move
    assert '"!call"' in read_set_aside(service.redis.lindex("ct:aside", 0)).stored


def test_every_stored_table_can_be_read_in_full(service):
    ids = table_ids(service.database, closed_too=True)
    assert [each.id for each in read_tables(service.database, ids) if each.table is None] == []


def test_a_linked_chat_that_moved_still_shares_its_table(service):
    assert ask(service, "dee", "!status", "guest-moved")[0].status == "playing"
    assert service.gateway.recall("note", "ann@flop") == "kept"


def test_the_present_format_of_the_store_and_of_each_game_has_a_file():
    hashes = [
        {field: value for _, field, value in commands}
        for file in FILES
        for key, commands in read(file)["keys"].items()
        if key.startswith("ct:table:")
    ]
    matches = [(each["format"], json.loads(each["table"]).get("match")) for each in hashes]
    kept = {(number, match["game"], match["version"]) for number, match in matches if match}
    assert kept >= {(FORMAT, name, installed_games()[name].version) for name in LOBBIES}
