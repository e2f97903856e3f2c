from dataclasses import replace

import pytest

from cardtable.store.admin.vitals import Vitals
from cardtable.store.claims import sweep
from cardtable_workers.cli.admin.status import RedisLoad, judge

BEHIND = Vitals(["w"], {}, 3.0, 0.0, 9, 5, 0, 0, 0, 0, 0)


def test_it_shows_who_is_waiting_for_whom(service, cardtable):
    mover = service.deal()
    assert "No worker is running" in cardtable("status").out

    service.submit(mover, "!raise 10")
    service.work()
    service.submit("ann", "!status")
    service.stack.advance_clock(3600)
    figures = cardtable("status --json").json
    assert (figures["open_tables"], figures["waiting_tables"], figures["moves_total"]) == (1, 1, 1)
    platform = figures["platforms"]["test"]
    for seconds in (figures["oldest_command_seconds"], platform["delivery_lag_seconds"]):
        assert 3600 <= seconds < 3700
    assert 3400 < figures["timer_lag_seconds"] < 3700 and platform["waiting_chats"] == 1

    service.gateway.disconnected()
    assert "Posts wait for test, which is not connected" in cardtable("status").out
    service.texts()
    sweep(service.database, "worker", beat=True, was_down=False)
    figures = cardtable("status --json").json
    assert (figures["workers"], figures["oldest_command_seconds"]) == (["worker"], 0)
    assert figures["advice"] == ["The workers keep up. More workers would not help."]


@pytest.mark.parametrize(
    ("vitals", "load", "helps", "words"),
    [
        (BEHIND, RedisLoad(0.3, 0.001), True, "Commands wait for the workers"),
        (BEHIND, RedisLoad(0.95, 0.001), False, "95% of its one core"),
        (BEHIND, RedisLoad(0.1, 0.2), False, "200 ms to answer"),
        (replace(BEHIND, waiting_tables=0), RedisLoad(), False, "one of those is slow"),
        (replace(BEHIND, workers=[]), RedisLoad(), True, "No worker"),
    ],
)
def test_it_says_whether_more_workers_would_help(vitals, load, helps, words):
    verdict = judge(vitals, load)
    assert verdict[0] == helps and words in verdict[1]


def test_without_redis_it_says_what_to_do(stack, cardtable, tmp_path):
    assert "Run `cardtable serve` first" in cardtable("status", data_dir=tmp_path / "new").err
    stack.redis.kill()
    result = cardtable("status", redis_url=stack.url)
    assert result.status == 2 and result.err.endswith("start it, or correct CARDTABLE_REDIS_URL\n")
