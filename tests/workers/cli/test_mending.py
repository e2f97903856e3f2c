"""Tables that no worker can serve, chats that mute the bot, and a Redis that takes no writes."""

from pathlib import Path

import pytest

from cardtable.store.admin.vitals import read_vitals
from cardtable.store.claims import sweep
from cardtable.table.model.chat import Chat
from tests.support.manual_service import TABLE
from tests.support.operating import events, get
from tests.support.processes import free_port, wait_for

KEY = f"ct:table:{TABLE}"


def uninstall_the_game(redis):
    redis.hset(KEY, "table", redis.hget(KEY, "table").replace('"game":"pokermon"', '"game":"bridge"'))


def cut_the_value_short(redis):
    redis.hset(KEY, "table", redis.hget(KEY, "table")[:200])


def overwrite_the_key(redis):
    redis.set(KEY, "something else")


DAMAGE = pytest.mark.parametrize("damage", [uninstall_the_game, cut_the_value_short, overwrite_the_key])


@DAMAGE
def test_a_chat_hears_once_that_its_table_is_on_hold_and_again_only_if_it_asks_later(service, damage):
    def after(seconds):
        service.stack.advance_clock(seconds)
        return ["can't play at this table" in text for text in service.texts()]

    service.deal("pokermon clock=14d")
    damage(service.redis)
    service.submit("ann", "!status")
    assert (after(0), after(5), after(5), after(600)) == ([], [True], [], [])
    service.submit("ann", "!status")
    assert after(5) == [True]


@DAMAGE
def test_force_ends_a_table_that_no_worker_can_serve_and_frees_its_players(service, cardtable, damage):
    service.deal("pokermon")
    damage(service.redis)
    service.submit("ann", "!status")
    service.work()
    erasure = cardtable("forget test bob")
    assert erasure.status == 1 and f"tables end --force {TABLE}" in erasure.out
    plain = cardtable("tables end test:c")
    assert plain.status == 1 and "--force" in plain.out
    service.texts()

    assert cardtable("tables end --force test:c")[:2] == (0, f"Threw away the game at table {TABLE}.\n")
    assert "operator" in service.texts()[-1]
    assert cardtable("tables").out == "No table is open.\n"
    assert not service.gateway.is_seated("ann") and "Nothing is kept" in cardtable("forget test bob").out
    assert service.deal("pokermon") in ("ann", "bob")


def test_all_ends_every_table_and_with_force_a_sound_one_still_ends_in_the_usual_way(service, cardtable):
    for chat in "cd":
        service.deal("pokermon", chat)
    cut_the_value_short(service.redis)
    assert cardtable("tables end").status == cardtable("tables end test:d --all").status == 2
    result = cardtable("tables end --all --force")
    assert (result.status, sorted(line.split()[0] for line in result.out.splitlines())) == (
        0,
        ["Ended", "Threw"],
    )
    assert "Final places" in service.texts("d")[-1] and service.redis.hlen("ct:open") == 0


def test_a_chat_that_muted_the_bot_is_counted_apart_and_its_posts_can_be_dropped(service, cardtable):
    def figures():
        platform = read_vitals(service.database).platforms["test"]
        return platform.waiting_chats, platform.muted_chats, platform.delivery_lag_seconds > 60

    service.submit("ann", "!help")
    service.work()
    service.stack.advance_clock(3600)
    service.submit("ann", "!help", "d")
    service.work()
    assert figures() == (2, 0, True)
    service.database.run("mute", "test", TABLE)
    assert figures() == (1, 1, False)
    assert [(each["to"], each["muted"]) for each in cardtable("posts list --json").json] == [
        ("test:c", True),
        ("test:d", False),
    ]
    assert cardtable("posts drop").status == cardtable("posts drop test:nowhere").status == 2
    assert cardtable("posts drop --muted").out == "Posts dropped: 1. Chats: 1.\n"
    assert figures() == (1, 0, False) and service.texts() == []


def test_a_chat_that_hears_the_bot_again_no_longer_counts_as_muted(service):
    service.submit("ann", "!help")
    service.work()
    service.database.run("mute", "test", TABLE)
    service.collect()
    service.stack.advance_clock(1)
    service.submit("ann", "!help")
    service.work()
    assert read_vitals(service.database).platforms["test"].muted_chats == 0


def fill(redis):
    redis.config_set("maxmemory", 1)
    return lambda: redis.config_set("maxmemory", 0)


def take_its_disk_away(redis):
    """The snapshot cannot be renamed onto a folder."""
    (snapshot := Path(redis.config_get("dir")["dir"]) / "dump.rdb").mkdir()
    redis.config_set("save", "3600 1")
    redis.bgsave()
    wait_for(lambda: redis.info()["rdb_last_bgsave_status"] == "err", "a failed snapshot")
    return lambda: (snapshot.rmdir(), redis.config_set("save", ""))


def ask_for_a_replica(redis):
    redis.config_set("min-replicas-to-write", 1)
    return lambda: redis.config_set("min-replicas-to-write", 0)


def test_every_report_names_why_redis_takes_no_writes_and_blames_no_worker(service, cardtable):
    mover, port = service.deal("blackjack clock=1h"), free_port()
    worker = service.stack.start_worker(metrics_port=port)
    for cause, words, harm in [
        ("full", "full", fill),
        ("disk", "cannot write to its disk", take_its_disk_away),
        ("replicas", "too few replicas", ask_for_a_replica),
    ]:
        wait_for(lambda: get(port, "/readyz")[0] == 200, "/readyz")
        mend = harm(service.redis)
        (status, why), report, doctor = (
            get(port, "/readyz"),
            cardtable("status --json").json,
            cardtable("doctor"),
        )
        assert status == 503 and words in why
        assert (report["redis_fault"], report["more_workers_would_help"]) == (cause, False)
        assert words in report["advice"][0] and "worker" not in str(report["advice"])
        assert doctor.status == 1 and words in doctor.out
        assert f'cardtable_redis_write_fault{{cause="{cause}"}} 1' in get(port, "/metrics")[1]
        wait_for(lambda words=words: words in str(events(worker, "waiting for Redis")), "the worker's log")
        mend()
    service.submit(mover, "!raise 10")
    assert "bets $10" in wait_for(service.texts, "the move")[0]


def test_doctor_finds_a_fault_whenever_games_cannot_be_played(service, cardtable):
    def faults():
        return " ".join(line for line in cardtable("doctor").out.splitlines() if line.startswith("FAULT"))

    def beat():
        sweep(service.database, "worker", beat=True, was_down=False)

    service.deal("pokermon clock=14d")
    assert "none is running" in faults()
    beat()
    service.gateway.connected()
    service.redis.persist("ct:up:test")
    assert faults() == ""
    service.gateway.disconnected()
    beat()
    assert "is not connected" in faults()
    service.submit("ann", "!status")
    service.stack.advance_clock(60)
    beat()
    assert "a command has waited" in faults()
    cut_the_value_short(service.redis)
    service.work()
    assert "Parked tables" in faults()


def test_prune_frees_a_full_redis_and_keeps_open_games_and_statistics(service, cardtable):
    service.deal(chat="over")
    service.submit("ann", "!end", "over")
    mover = service.deal()
    (finished,) = (key for key in service.redis.keys("ct:log:*") if service.redis.ttl(key) > 0)
    service.redis.rpush(finished, *["x" * 1000] * 5000)
    service.redis.config_set("maxmemory", service.redis.info()["used_memory"] - 2_000_000)
    young = cardtable("prune")
    assert young.status == 1 and "still full" in young.out
    result = cardtable("prune --days 0")
    assert result.status == 0 and "records of games: 1." in result.out
    assert (
        service.redis.exists(f"ct:stats:{Chat.of_group('test', 'over').id}", *service.redis.keys("ct:log:*"))
        == 2
    )
    service.submit(mover, "!raise 10")
    assert "bets $10" in service.texts()[0]
