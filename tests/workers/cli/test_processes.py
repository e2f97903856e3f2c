"""`cardtable worker` and `cardtable adapter`, as an operator sees them."""

import re
import signal
import subprocess
import sys

from prometheus_client.parser import text_string_to_metric_families

from tests.support.operating import CARD, ctrl_c, events, get, wait_until_ready
from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import free_port, wait_for


def metrics(port):
    families = text_string_to_metric_families(get(port, "/metrics")[1])
    return {
        " ".join([sample.name.removeprefix("cardtable_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


def test_an_outage_is_waited_out_from_the_start_and_in_mid_game_and_shows_in_the_health_checks(stack):
    stack.redis.kill()
    port = free_port()
    worker, pipe = stack.start("worker", settings={"metrics_port": port}), Pipe(stack)

    def outage(number):
        for process in (worker, pipe.process):
            wait_for(lambda p=process: len(events(p, "waiting for Redis")) >= number, "the outage", 60)
        assert get(port, "/healthz") == (200, "alive\n")
        assert get(port, "/readyz") == (503, "Redis does not answer\n")
        assert metrics(port)["redis_up"] == 0 and "workers" not in metrics(port)
        stack.redis.start()
        wait_until_ready(port)

    outage(1)
    prompt = deal(pipe)
    stack.redis.kill()
    name = pipe.send(asked(prompt), "!raise 10")
    wait_for(lambda: len(events(worker, "waiting for Redis")) == 2, "the outage")
    assert {"ack": name} not in pipe.lines
    outage(2)
    assert "bets $10" in pipe.answer_to(name)["text"]
    assert len(events(worker, "waiting for Redis")) == 2

    # A Redis that hangs is worse than one that is gone, and must not hold up a stop.
    stack.redis.process.signal(signal.SIGSTOP)
    pipe.send("ann", "!status")
    for process in (worker, pipe.process):
        process.signal(signal.SIGTERM)
    assert (worker.wait(5), pipe.process.wait(5)) == (0, 0)


def test_metrics_rq_and_logs_show_the_work_but_no_card_and_sigterm_leaves_none_half_done(stack):
    port = free_port()
    stack.database.redis.config_set("requirepass", "sesame")
    stack.env |= {"CARDTABLE_REDIS_URL": f"{stack.url}?password=sesame", "CARDTABLE_LOG_LEVEL": "debug"}
    pipe, worker = Pipe(stack), stack.start_worker(metrics_port=port)
    prompt = pipe.say(asked(deal(pipe, "pokermon")), "!call with a grin")
    assert CARD.search(pipe.say("ann", "cards", None)["text"])

    expected = {"redis_up": 1, "redis_durable": 1, "workers": 1, "open_tables": 1, "moves_total": 1}
    expected |= {
        "platform_up pipe": 1,
        "platform_delivered_total pipe": len({line["id"] for line in pipe.lines if "id" in line}),
    }
    wait_for(lambda: metrics(port).items() >= expected.items(), f"the metrics to be {expected}")
    assert get(port, "/nothing")[0] == 404
    assert [line["host"] for line in events(worker, "serving metrics and health")] == ["127.0.0.1"]

    argv = [sys.executable, "-m", "rq.cli", "info", "--url", stack.env["CARDTABLE_REDIS_URL"]]
    info = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
    assert "1 workers, 1 queues" in info and re.search(rf"{worker.child.pid}\): (busy|idle) cardtable", info)
    scraped = get(port, "/metrics")[1]

    for chat in range(100):
        name = pipe.send(f"host{chat}", "!new blackjack", f"chat{chat}")
    pipe.answer_to(name, "chat99")
    pipe.store(asked(prompt), "!call")
    worker.signal(signal.SIGTERM)
    assert worker.wait(5) == 0
    assert events(worker, "worker stopped") and stack.database.redis.exists("ct:leases", "ct:workers") == 0

    told = (worker.log + pipe.process.log).encode().decode("unicode_escape") + scraped
    assert not CARD.search(told) and not re.search("sesame|grin|Ann", told)


def test_play_in_a_browser_prints_an_address_that_serves_the_page_and_stops_at_ctrl_c(machine):
    play = machine.start("play", "--web", "hold'em", "bots=strong")
    found = wait_for(lambda: re.search(r"http://127.0.0.1:(\d+)/#play=(\S+)", play.log), "the address", 60)
    assert found[2] == "holdem%20bots%3Dstrong" and get(int(found[1]), "/")[0] == 200
    ctrl_c(play)
    assert play.wait() == 0
