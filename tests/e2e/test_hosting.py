"""Hosting through real Redis, a worker and the pipe."""

from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import wait_for

HOUR = 3600


def has_heard(pipe, words):
    return any(words in post["text"] for post in pipe.posts())


def last_sign_of_life(stack):
    return int(stack.database.redis.hget("ct:counts", "alive:ct:serving"))


def test_a_restart_of_the_only_worker_does_not_give_a_three_day_turn_a_new_clock(stack):
    pipe, worker = Pipe(stack), stack.start_worker()
    absent = asked(deal(pipe, "pokermon"))
    wait_for(stack.gateway("pipe").settled, "the prompt's delivery")
    stack.advance_clock(48 * HOUR)
    wait_for(lambda: has_heard(pipe, "left to move"), "a reminder")
    # The outage counts from the worker's last sign of life, which must come after the jump.
    seen = last_sign_of_life(stack)
    wait_for(lambda: last_sign_of_life(stack) > seen, "a sign of life")
    worker.stop()
    stack.advance_clock(2 * HOUR)
    stack.start_worker()
    pipe.say(absent, "!status")
    stack.advance_clock(23 * HOUR)
    wait_for(lambda: has_heard(pipe, "where it stopped"), "the time that is given back")
    assert not has_heard(pipe, "disqualified")
    stack.advance_clock(1.1 * HOUR)
    wait_for(lambda: has_heard(pipe, "is disqualified"), "the time-out")


def test_a_join_right_after_new_finds_the_live_game_beside_a_slow_one(stack):
    pipe = Pipe(stack)
    worker = stack.start_worker()
    deal(pipe, "pokermon")
    worker.stop()
    for user, text in (("dee", "!new holdem cash"), ("dee", "!join"), ("eve", "!join 50"), ("dee", "!start")):
        pipe.send(user, text)
    stack.start_worker()
    wait_for(lambda: has_heard(pipe, "has the button"), "the first hand")
    assert "Eve" in pipe.say("dee", "!ledger")["text"]
