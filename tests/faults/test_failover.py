"""Real Redis servers that change roles, with real Sentinels."""

import signal

import pytest

from cardtable.store.admin.server import write_fault
from cardtable.store.admin.vitals import read_vitals
from cardtable.store.database import Database, Unavailable
from tests.support.pipes import Pipe, asked, deal
from tests.support.processes import free_port, wait_for
from tests.support.stack import Stack

pytestmark = pytest.mark.xdist_group("failover")


@pytest.fixture(scope="module")
def replicated(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("failover"), replicated=True) as stack:
        stack.start_worker()
        yield stack, Pipe(stack)


def test_nothing_is_acknowledged_or_shown_until_a_replica_has_it(replicated):
    stack, pipe = replicated
    player = asked(deal(pipe, "blackjack banter=off clock=1h", chat="waits"))
    replicas = [each for each in stack.redis.servers if each is not stack.redis.primary]
    for each in replicas:
        each.process.signal(signal.SIGSTOP)
    name = pipe.send(player, "!raise 10", "waits")
    for _ in range(3):
        assert write_fault(Database.at(stack.url, replicas=1)).cause == "replicas"
    assert {"ack": name} not in pipe.lines and not pipe.answers_to(name, "waits")
    for each in replicas:
        each.process.signal(signal.SIGCONT)
    assert "bets $10" in pipe.answer_to(name, "waits")["text"]


def test_a_primary_that_wakes_after_its_failover_takes_no_move_with_it(replicated):
    stack, pipe = replicated
    stack.redis.wait_until_whole()
    prompt = pipe.say(asked(deal(pipe, "blackjack banter=off clock=1h")), "!raise 10")
    names = []
    stack.redis.fail_over(
        freeze=True, meanwhile=lambda: names or names.append(pipe.send(asked(prompt), "!raise 20"))
    )
    assert "Pot $56" in pipe.say(asked(pipe.answer_to(names[0])), "!call")["text"]
    assert len(pipe.answers_to(names[0])) == 1
    assert read_vitals(Database.at(stack.url)).rewind_age_seconds is None


def test_a_wrong_password_for_the_sentinels_stops_a_process_with_one_line(replicated):
    stack, _ = replicated
    worker = stack.start("worker", settings={"redis_url": f"{stack.url}?sentinel_password=wrong"})
    assert worker.wait(60) == 2 and "Sentinels refused the password" in worker.log


def test_a_process_that_starts_while_the_sentinels_name_no_primary_waits_for_one(replicated):
    stack, _ = replicated
    worker = stack.start("worker", settings={"redis_url": stack.url.replace("/cardtable", "/not-yet")})
    wait_for(lambda: "waiting for Redis" in worker.log or not worker.running, "the worker", 60)
    assert worker.running and "refused the password" not in worker.log
    worker.kill()


def test_connections_to_a_primary_that_became_a_replica_are_dropped(stack):
    database = Database.at(stack.url)
    before = database.redis.client_id()
    stack.database.redis.replicaof("127.0.0.1", free_port())
    with pytest.raises(Unavailable, match="is a replica"):
        database.run("probe")
    assert wait_for(database.redis.client_id, "a new connection") != before
