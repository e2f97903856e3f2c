"""Backups, restores, and a Redis that goes back in time by other means."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from cardtable.store.admin.vitals import read_vitals
from cardtable.store.claims import exchange, sweep
from cardtable.table.proof.verify import verify
from cardtable_workers.runtime.wiring import installed_games
from tests.support import other_redis
from tests.support.manual_service import TABLE
from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import wait_for

GAME = "pokermon clock=1h"

stack = other_redis.stack


def contents(service):
    redis = service.database.connect(decode_responses=False)
    return {
        key: redis.dump(key)
        for key in redis.keys("ct*")
        if not key.startswith((b"ct:probe", b"ct:up:", b"ct:adapter:"))
    }


def ask(service, user, text, chat="c"):
    service.submit(user, text, chat)
    service.work()
    return [post for to, post in service.collect() if to.chat == chat][-1]


def next_hands(service, mover):
    """Folds, and returns the cards that are dealt next."""
    ask(service, mover, "!fold")
    posts = [ask(service, user, "cards", None) for user in ("ann", "bob")]
    return [span.text for post in posts for line in post.lines for span in line.spans if span.kind == "card"]


def test_after_a_restore_the_chat_is_told_and_later_hands_come_from_a_new_secret(service, cardtable):
    mover = service.deal(GAME)
    assert cardtable("backup saved").status == 0
    dealt_before = next_hands(service, mover)
    ask(service, "ann", "!end")
    published = re.findall(r'"secret": ?"(\w+)"', ask(service, "ann", "!proof").file.text)[-1]
    service.gateway.leave()

    result = cardtable("restore saved")
    assert result.status == 0 and "Open tables: 1." in result.out
    assert "earlier moment" in " ".join(service.texts())
    assert next_hands(service, mover) != dealt_before
    ask(service, "ann", "!end")
    record = ask(service, "ann", "!proof").file.text
    report = list(verify(installed_games(), record.splitlines()))
    assert "Verified" in report[-1] and "new secret" in " ".join(report) and published in record
    assert "went back in time" in cardtable("status").out


def test_what_a_restore_replaces_is_kept_as_a_backup_and_so_are_the_matrix_keys(service, cardtable):
    keys = service.stack.data_dir / "matrix" / "bot" / "session.json"
    keys.parent.mkdir(parents=True)
    keys.write_text("first")
    cardtable("backup saved")
    assert Path("saved").stat().st_mode & 0o077 == 0 and "not empty" in cardtable("backup saved").err
    keys.write_text("second")
    service.deal(GAME)
    service.gateway.leave()

    cardtable("restore saved")
    assert (keys.read_text(), service.redis.hlen("ct:open")) == ("first", 0)
    (before,) = service.stack.data_dir.glob("before-restore-*")
    cardtable(f"restore {before}")
    assert (keys.read_text(), service.redis.hlen("ct:open")) == ("second", 1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-20],
        lambda data: data[:100] + bytes([data[100] ^ 1]) + data[101:],
        lambda data: gzip.compress(gzip.decompress(data)[:-40]),
        lambda data: gzip.compress(gzip.decompress(data).replace(b"backup 1", b"backup 9")),
        lambda data: b"",
    ],
    ids=["cut", "flipped", "cut inside", "newer", "empty"],
)
def test_a_bad_backup_changes_nothing(service, cardtable, spoil):
    service.deal(GAME)
    cardtable("backup saved")
    service.deal(GAME, "d")
    service.gateway.leave()
    file = Path("saved/redis.gz")
    file.write_bytes(spoil(file.read_bytes()))
    before = contents(service)
    result = cardtable("restore saved")
    assert result.status == 2 and result.err.endswith("Nothing has changed\n")
    assert contents(service) == before


def test_a_restore_is_refused_while_an_adapter_runs(service, cardtable, monkeypatch):
    monkeypatch.setattr("cardtable_workers.cli.admin.backup._TIME_TO_LAPSE", 0)
    service.deal(GAME)
    cardtable("backup saved")
    service.gateway.connected()
    service.redis.persist("ct:up:test")
    assert "Still running: test" in cardtable("restore saved").err
    assert "has no redis.gz" in cardtable("restore nowhere").err


def test_a_lost_commit_is_found_once_even_if_another_worker_has_committed_since(service):
    def look(mark):
        return sweep(service.database, "worker", beat=False, was_down=False, mark=mark)

    mover = service.deal(GAME)
    kept = contents(service)
    service.stack.advance_clock(1)
    ask(service, mover, "!call")
    service.submit("ann", "!status")
    reply = exchange(service.database, 1)
    late = [service.runner.work_out(claim, reply.now) for claim in reply.claims]
    assert look(reply.mark).rewind == ""

    service.redis.flushdb()
    for key, value in kept.items():
        service.redis.restore(key, 0, value)
    service.stack.advance_clock(3)
    ask(service, "ann", "!help", "d")
    assert [look(reply.mark).rewind, look(reply.mark).rewind] == ["rewound", ""]
    assert exchange(service.database, 0, late, mark=reply.mark).committed == [0]
    assert service.redis.llen(f"ct:inbox:{TABLE}") == 1


def test_a_worker_notices_old_files_put_back_and_even_after_its_own_restart_an_empty_redis(stack):
    pipe, worker = Pipe(stack), stack.start_worker()
    prompt = deal(pipe, GAME)
    folder, copy = stack.redis.private.folder / "appendonlydir", stack.folder / "copy"
    stack.redis.kill()
    shutil.copytree(folder, copy)
    stack.redis.start()
    pipe.say(asked(prompt), "!call")
    heard = len(pipe.posts())
    stack.redis.kill()
    shutil.rmtree(folder)
    copy.rename(folder)
    stack.redis.start()
    told = wait_for(
        lambda: [post for post in pipe.posts()[heard:] if "earlier moment" in post["text"]], "the notice", 60
    )
    assert asked(pipe.say("ann", "!status")) == asked(prompt) and len(told) == 1

    worker.stop()
    stack.database.redis.flushall()
    worker = stack.start_worker()
    wait_for(lambda: "Redis is empty" in worker.log, "the report")
    assert read_vitals(stack.database).emptied_age_seconds is not None
