"""`cardtable serve`, with its own Redis."""

import os
import shutil
import signal
import sys
from pathlib import Path

from tests.support.operating import ROOT, children, ctrl_c, events, get, is_alive, wait_until_ready
from tests.support.pipes import asked, deal
from tests.support.processes import need, wait_for
from tests.support.telegram import FakeTelegram


def test_ctrl_c_stops_every_child_and_the_next_serve_resumes_the_game(machine, cardtable):
    pipe = machine.serve()
    prompt = pipe.say(asked(deal(pipe)), "!raise 10")
    cards = pipe.say("ann", "cards", None)["text"]
    started = children(pipe.process)
    assert set(started) == {"redis", "worker 1", "pipe"}
    ctrl_c(pipe.process)
    assert pipe.process.wait(5) == 0
    assert not any(map(is_alive, started.values()))
    assert "Traceback" not in pipe.process.log and "died" not in pipe.process.log

    refusal = cardtable("worker", data_dir=machine.data_dir)
    assert refusal.status == 2 and "set CARDTABLE_REDIS_URL, or run `cardtable serve` first" in refusal.err
    figures = cardtable("status --json", data_dir=machine.data_dir).json
    assert figures["open_tables"] == 1 and "The service is stopped" in figures["advice"][0]

    pipe.start()
    assert pipe.say("ann", "cards", None)["text"] == cards
    assert "calls $10" in pipe.say(asked(prompt), "!call", turn=prompt["prompt"]["turn"])["text"]
    assert pipe.finish() == 0
    assert not any(map(is_alive, children(pipe.process).values()))


def test_a_child_that_dies_is_restarted_and_a_worker_with_no_url_attaches(machine):
    pipe = machine.serve()
    serve, post = pipe.process, deal(pipe)
    for name, bet in [("worker 1", 10), ("redis", 20)]:
        os.kill(children(serve)[name], signal.SIGKILL)
        post = pipe.say(asked(post), f"!raise to {bet}")
        assert f"${bet}" in post["text"].splitlines()[0]
    deaths = [(line["child"], line["restart_in"]) for line in events(serve, "a child died")]
    assert deaths == [("worker 1", 0.25), ("redis", 0.25)]
    wait_until_ready(machine.port)

    extra = machine.start("worker")
    wait_for(
        lambda: (
            "\ncardtable_workers 2" in get(machine.port, "/metrics")[1] and events(extra, "worker started")
        ),
        "the second worker",
        60,
    )
    started = children(serve)
    serve.signal(signal.SIGTERM)
    assert serve.wait(5) == 0
    assert not any(map(is_alive, started.values()))

    wait_for(lambda: get(machine.port, "/readyz") == (503, "Redis does not answer\n"), "the port to pass on")
    assert extra.running


def test_a_refused_login_is_not_tried_again_and_with_no_platform_left_serve_stops(machine):
    telegram = FakeTelegram()
    try:
        serve = machine.start(
            "serve", settings={"telegram_token": "1:sesame", "telegram_api_url": telegram.url}
        )
        assert serve.wait(90) == 2
    finally:
        telegram.close()
    assert [line["child"] for line in events(serve, "started a child")] == ["redis", "worker 1", "telegram"]
    assert "CARDTABLE_TELEGRAM_TOKEN" in serve.log and "sesame" not in serve.log
    assert not any(map(is_alive, children(serve).values()))


def test_make_serve_makes_an_env_file_and_then_runs_from_it(machine):
    need(shutil.which("make"), "make")
    for name in ("Makefile", ".env.example", "tools"):
        (machine.folder / name).symlink_to(ROOT / name)
    # The project is installed already, where this test runs.
    make = ["make", "serve", "--assume-old=.venv/has-platforms", f"BIN={Path(sys.executable).parent}"]
    first = machine.run(make)
    assert first.wait() != 0 and "Fill in a platform's settings" in first.log
    env = machine.folder / ".env"
    assert env.stat().st_mode & 0o777 == 0o600

    telegram = FakeTelegram()
    try:
        text = env.read_text().replace(
            "#CARDTABLE_TELEGRAM_TOKEN=", f"CARDTABLE_TELEGRAM_TOKEN={telegram.token}"
        )
        env.write_text(f"{text}CARDTABLE_TELEGRAM_API_URL={telegram.url}\nCARDTABLE_LOG_LEVEL=debug\n")
        second, ann = machine.run(make), telegram.person("Ann")
        wait_until_ready(machine.port)
        group = telegram.group(ann)
        group.add_bot(by=ann)
        wait_for(lambda: "Pokermon" in group.transcript, "the offer of games", 60)
        # Even when `serve` is killed outright, no child is left.
        os.killpg(second.child.pid, signal.SIGKILL if sys.platform == "linux" else signal.SIGINT)
        wait_for(lambda: not any(map(is_alive, children(second).values())), "the children to stop")
    finally:
        telegram.close()
    assert len(children(second)) == 3 and telegram.token.partition(":")[2] not in second.log
