"""A real Prometheus watches a real installation, and each shipped alert fires and clears."""

import json
import re
import shutil
import signal
from contextlib import closing

import pytest

from tests.support.manual_service import TABLE, ManualService
from tests.support.operating import ROOT, get
from tests.support.processes import Process, free_port, need, wait_for
from tests.support.telegram import FakeTelegram

FOLDER = ROOT / "deploy" / "prometheus"
RULES = (FOLDER / "alerts.yml").read_text()


class Prometheus:
    """It has the shipped configuration and rules, with their waits cut short."""

    def __init__(self, stack):
        need(shutil.which("prometheus"), "prometheus")
        self.port, self.target, self.seen = free_port(), free_port(), set()
        rules = re.sub(r"for: \d+m", "for: 0s", RULES).replace("[15m]", "[8s]").replace("[1m]", "[2s]")
        (stack.folder / "alerts.yml").write_text(rules)
        config = (FOLDER / "prometheus.yml").read_text().replace("15s", "1s")
        (stack.folder / "prometheus.yml").write_text(config.replace("9757", str(self.target)))
        command = [
            "prometheus",
            f"--web.listen-address=127.0.0.1:{self.port}",
            "--config.file=prometheus.yml",
        ]
        command.append("--storage.tsdb.path=prometheus")
        stack.processes.append(Process(command, log_path=stack.folder / "prometheus.log", cwd=stack.folder))

    def firing(self):
        status, body = get(self.port, "/api/v1/alerts")
        alerts = json.loads(body)["data"]["alerts"] if status == 200 else []
        return {each["labels"]["alertname"].removeprefix("Cardtable") for each in alerts}

    def expect(self, *names):
        """Waits until exactly those fire."""
        try:
            wait_for(lambda: self.firing() == set(names), "alerts", 60, every=0.2)
        except AssertionError:
            assert self.firing() == set(names)
        self.seen.update(names)


@pytest.fixture
def bot_api():
    with closing(FakeTelegram()) as fake:
        yield fake


def test_each_alert_fires_for_its_cause_and_clears(stack, bot_api):
    prometheus, service, redis = Prometheus(stack), ManualService(stack), stack.database.redis
    expect = prometheus.expect

    def connect():
        service.gateway.connected()
        redis.persist("ct:up:test")

    expect("Silent")
    # The adapter gives the metrics, so that they are there when no worker is.
    login = {"telegram_token": bot_api.token, "telegram_api_url": bot_api.url}
    stack.start_adapter("telegram", metrics_port=prometheus.target, **login)
    expect("NoWorkers")
    mover = service.deal("blackjack banter=off clock=1h")
    connect()
    worker = stack.start_worker()
    expect()

    stack.redis.kill()
    expect("RedisDown")
    stack.redis.start()
    redis.config_set("maxmemory", 1)
    wait_for(lambda: not redis.exists("ct:serving"), "the worker to seem gone")
    expect("RedisRefusesWrites", "RedisNearlyFull")
    redis.config_set("maxmemory", 0)
    redis.config_set("maxmemory-policy", "allkeys-lru")
    expect("RedisNotDurable")
    redis.config_set("maxmemory-policy", "noeviction")

    worker.signal(signal.SIGSTOP)
    service.submit("ann", "!status")
    stack.advance_clock(7200)
    expect("NoWorkers", "CommandsWaiting", "TimersLate")
    worker.signal(signal.SIGCONT)
    expect()
    stack.advance_clock(120)
    expect("DeliverySlow")
    service.gateway.outbox.mute(TABLE)
    service.gateway.outbox.settle(service.gateway.outbox.take_all(1000, but=[TABLE]))
    expect()
    service.gateway.disconnected()
    stack.advance_clock(400)
    expect("PlatformAway")
    connect()

    redis.set(f"ct:history:{TABLE}", "something else")
    service.submit("ann", "!history")
    expect("CommandFailed")
    redis.hset(f"ct:table:{TABLE}", "format", "99")
    service.submit(mover, "!status")
    expect("TablesParked")
    redis.hset(f"ct:table:{TABLE}", "format", "2")
    stack.advance_clock(5)
    expect()

    redis.delete(*redis.keys("ct:pending:*"))
    redis.hincrby("ct:counts", "head", -1000)
    expect("RedisRewound")
    redis.delete(*(key for key in redis.keys("ct:*") if key != "ct:skew"))
    expect("RedisEmptied")
    stack.advance_clock(3600)
    expect()
    assert prometheus.seen == set(re.findall(r"alert: Cardtable(\w+)", RULES))
