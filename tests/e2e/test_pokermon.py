"""Rosters, prizes and the slow clock, through real Redis and real workers."""

import signal
import sys

import pytest

from tests.support import pokermon_worker
from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import Process, wait_for

HOUR = 3600


def start_faulty_worker(stack, fault):
    log_path = stack.folder / f"faulty-{len(stack.processes)}.log"
    argv = [sys.executable, "-P", pokermon_worker.__file__, fault]
    stack.processes.append(Process(argv, log_path=log_path, env=stack.env, cwd=stack.folder))
    return stack.processes[-1]


def team(pipe, user):
    return pipe.say(user, "team", None)["text"]


def heard(pipe, words):
    return [post for post in pipe.posts() if words in post["text"]]


def test_k2_two_tables_claim_one_pokemon_at_once_on_two_workers_and_exactly_one_gets_it(stack):
    pipe, chats = Pipe(stack), ("first", "second")
    for _ in chats:
        start_faulty_worker(stack, "meet")
    for chat in chats:
        pipe.say("host", "!new pokermon", chat)
    joins = []
    for chat in chats:
        joins.append(pipe.send("ann", "!join pikachu", chat))
        wait_for(lambda: stack.database.redis.scard(pokermon_worker.MEETING) == len(joins), "a claim", 60)
    answers = {
        pipe.answer_to(join, chat)["text"].split(".")[0]: chat
        for join, chat in zip(joins, chats, strict=True)
    }
    assert answers.keys() == {"Ann (Pikachu) joins", "Your Pikachu is in another tournament"}

    pipe.say("host", "!end", answers["Ann (Pikachu) joins"])
    second_try = pipe.say("ann", "!join pikachu", answers["Your Pikachu is in another tournament"])
    assert second_try["text"].startswith("Ann (Pikachu) joins.")


@pytest.mark.parametrize("fault", ["die before", "die after"])
def test_k26_prizes_are_paid_once_when_a_worker_is_killed_as_it_pays_them(stack, fault):
    pipe, worker = Pipe(stack), start_faulty_worker(stack, fault)
    deal(pipe, "pokermon", ("ann", "bob"))
    leaving = pipe.store("bob", "!leave")
    assert worker.wait(60) == -signal.SIGKILL
    stack.start_worker()
    pipe.send("bob", "!leave", id=leaving)
    assert pipe.answer_to(leaving)["status"] == "over"
    assert team(pipe, "ann").startswith("You have 20 CC and 15 UC.")
    assert "in a tournament" not in team(pipe, "ann") + team(pipe, "bob")
    assert len(heard(pipe, "Ann earns 20 CC and 10 UC for 1st place")) == 1


def test_a_three_day_turn_brings_two_reminders_and_then_disqualifies(stack):
    pipe = Pipe(stack)
    stack.start_worker()
    absent = asked(deal(pipe, "pokermon"))
    wait_for(stack.gateway("pipe").settled, "the prompt's delivery")
    for hours, words in ((24, "2 days left"), (36, "12 hours left"), (12, "is disqualified")):
        assert not heard(pipe, words)
        stack.advance_clock(hours * HOUR)
        wait_for(lambda words=words: heard(pipe, words), words)
    (ruling,) = heard(pipe, "is disqualified")
    assert f"{absent.title()} is out in 3rd place, and their $5,000 leaves play." in ruling["text"]
    assert (ruling["status"], len(heard(pipe, " left to move"))) == ("playing", 2)
    assert asked(ruling) != absent
    assert team(pipe, absent).startswith("You have 0 CC") and "in a tournament" not in team(pipe, absent)
