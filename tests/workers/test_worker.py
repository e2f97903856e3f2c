"""The worker's job, and how it shares out a round."""

import select
import socket

from rq import Callback, Queue
from rq.serializers import JSONSerializer
from rq.webhook import Webhook

from cardtable.chat import plain_text
from cardtable.store.claims import exchange, sweep
from cardtable.store.database import DRAIN_JOB, QUEUE
from cardtable.store.outbox import written_at
from cardtable_workers import jobs, table_runner
from cardtable_workers.worker import rq_worker
from tests.support.manual_service import ManualService

called = []


def note_the_call(*_):
    called.append(True)


def test_a_job_runs_no_callback_and_requests_no_webhook(service):
    queue = Queue(
        QUEUE, connection=service.database.connect(decode_responses=False), serializer=JSONSerializer
    )
    callback = Callback(note_the_call)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        hooks = [Webhook(url, status, timeout=1) for status in ("finished", "failed")]
        queued = [
            queue.enqueue(name, on_success=callback, on_failure=callback, webhooks=hooks)
            for name in (DRAIN_JOB, "time.time")
        ]
        jobs.current_runner.set(service.runner)
        rq_worker(service.database, "test").work(burst=True)
        assert [job.get_status().value for job in queued] == ["finished", "failed"]
        assert not called and not select.select([listener], [], [], 0)[0]


def test_a_round_of_several_games_commits_its_tables_in_the_order_in_which_they_waited(service):
    games = {"a": "blackjack", "b": "pokermon", "c": "blackjack", "d": "pokermon"}
    movers = {chat: service.deal(game, chat) for chat, game in games.items()}
    for chat, mover in movers.items():
        service.submit(mover, "!call", chat)
        service.stack.advance_clock(1)
    service.work()
    posts = sorted((written_at(post), to.chat) for to, post in service.collect() if to.chat)
    assert [chat for _, chat in posts] == list(games)


def test_tables_that_a_slow_round_has_not_begun_go_back_and_are_played_once(stack, monkeypatch):
    service = ManualService(stack)
    movers = {chat: service.deal(chat=chat) for chat in "abc"}
    for chat, mover in movers.items():
        service.submit(mover, "!raise 10", chat)
    commits = []

    def counting(database, wanted, made, *rest):
        commits.append(len(made))
        return exchange(database, wanted, made, *rest)

    monkeypatch.setattr(table_runner, "exchange", counting)
    monkeypatch.setattr(table_runner, "_ROUND", -1)
    service.work()
    assert commits == [0, 1, 1, 1]
    assert sorted(to.chat for to, post in service.collect() if "bets $10" in plain_text(post.lines)) == [
        *"abc"
    ]


def test_a_backlog_is_shared_among_the_workers(service):
    for chat in range(60):
        service.submit("ann", "!help", str(chat))
    for worker in ("one", "two"):
        sweep(service.database, worker, beat=True, was_down=False)
    assert [len(exchange(service.database, 64).claims) for _ in range(3)] == [30, 16, 14]
