"""Real processes, killed in mid-round."""

import signal

import pytest
from rq import Queue
from rq.serializers import JSONSerializer

from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import wait_for


@pytest.mark.parametrize("victim", ["worker", "adapter", "redis"])
def test_a_kill_in_mid_round_loses_and_repeats_no_acknowledged_move(stack, victim):
    pipe, worker = Pipe(stack), stack.start_worker()
    prompt = pipe.say(asked(deal(pipe)), "!raise 10")
    worker.signal(signal.SIGSTOP)
    name = pipe.store(asked(prompt), "!raise 20")
    if victim == "worker":
        worker.kill()
        stack.start_worker()
    else:
        process = pipe if victim == "adapter" else stack.redis
        process.kill()
        process.start()
        worker.signal(signal.SIGCONT)
    pipe.send(asked(prompt), "!raise 20", id=name)
    after = pipe.say(asked(pipe.answer_to(name)), "!call")
    assert len(pipe.answers_to(name)) == 1
    assert "Pot $56" in after["text"]


def test_field_case_1_everything_is_restarted_after_the_flop(stack):
    pipe, worker = Pipe(stack), stack.start_worker()
    post = deal(pipe, "pokermon")
    while "Flop" not in post["text"]:
        post = pipe.say(asked(post), "!call")

    def seen():
        status = pipe.say("ann", "!status")
        return (
            status["text"],
            status["prompt"],
            [pipe.say(user, "cards", None)["text"] for user in ("ann", "bob")],
        )

    before = seen()
    for process in (pipe, worker, stack.redis):
        process.kill()
    stack.redis.start()
    pipe.start()
    stack.start_worker()
    assert seen() == before
    assert "bets $100" in pipe.say(asked(post), "!bet 100", turn=post["prompt"]["turn"])["text"]


def test_field_case_13_answers_at_one_instant_on_two_workers_all_count_and_the_phase_ends_once(stack):
    pipe = Pipe(stack)
    for _ in range(2):
        stack.start_worker()
    post = deal(pipe, "blackjack banter=open pace=slow clock=1h")
    for _ in range(2):
        post = pipe.say(asked(post), "!fold")
    for user in ("ann", "bob", "cy"):
        pipe.send(user, f"say {user} was here", None, turn=post["prompt"]["turn"])
    pipe.finish()
    said = "\n".join(post["text"] for post in pipe.posts())
    assert (said.count(" was here"), said.count("Round 2. Ante"), said.count("Round 3")) == (3, 1, 0)


def test_t5_a_turn_that_the_service_slept_through_is_asked_again(stack):
    pipe, worker = Pipe(stack), stack.start_worker()
    prompt = deal(pipe)
    wait_for(lambda: stack.database.redis.keys("ct:sent:*"), "the prompt's delivery")
    worker.stop()
    stack.advance_clock(3600)
    stack.start_worker()
    again = wait_for(lambda: pipe.posts()[-1] != prompt and pipe.posts()[-1], "the repeat")
    assert "starts again" in again["text"] and again["prompt"] == prompt["prompt"]


def test_a_second_adapter_stands_by_and_takes_over(stack):
    first = Pipe(stack)
    stack.start_worker()
    prompt = deal(first)
    second = Pipe(stack)
    name = second.send(asked(prompt), "!raise 10")
    wait_for(lambda: "standing by" in second.process.log, "the stand-by")
    assert second.lines == []
    first.kill()
    assert "bets $10" in second.answer_to(name)["text"]


def test_a_worker_runs_no_job_but_its_own_and_logs_no_card(stack, tmp_path):
    queue = Queue(
        "cardtable", connection=stack.database.connect(decode_responses=False), serializer=JSONSerializer
    )
    job = queue.enqueue("os.mkdir", str(tmp_path / "made"))
    pipe, worker = Pipe(stack, log_level="debug"), stack.start_worker(log_level="debug")
    deal(pipe, "pokermon")
    assert (job.get_status().value, (tmp_path / "made").exists()) == ("failed", False)
    assert not set("♠♥♦♣") & set((worker.log + pipe.process.log).encode().decode("unicode_escape"))
