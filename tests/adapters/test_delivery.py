"""The shared delivery loop, under an adapter that fails as it is told to."""

import asyncio
from collections import defaultdict

import pytest
from structlog.testing import capture_logs

from cardtable.chat import plain_text
from cardtable_adapters.adapter import Adapter, ChatGone, Fatal, Muted, NothingSent, RetryLater, Unreachable
from cardtable_adapters.delivery import lanes
from cardtable_adapters.priority import Priority, urgency
from cardtable_adapters.rate_limit import RateLimit
from cardtable_adapters.running import LeaseLost, run_adapter
from tests.support.manual_service import TABLE, ManualService


class Scripted(Adapter):
    platform = "test"
    batch_limit = 10

    def __init__(self, **failures):
        self.failures = failures
        self.tried, self.sent = defaultdict(list), defaultdict(list)

    @classmethod
    def from_settings(cls, surroundings):
        return cls()

    async def listen(self, service):
        await service.connected()
        await asyncio.Event().wait()

    async def send(self, batch):
        to = batch.to.chat or batch.to.user
        self.tried[to].append(batch)
        if self.failures.get(to):
            raise self.failures[to].pop(0)
        self.sent[to] += [plain_text(post.lines) for post in batch.posts]


@pytest.fixture
def service(stack):
    return ManualService(stack)


def run(service, adapter, until):
    async def watch():
        running = asyncio.create_task(run_adapter(adapter, service.gateway))
        async with asyncio.timeout(30):
            while not until() and not running.done():
                service.runner.drain()
                await asyncio.sleep(0.01)
        running.cancel()
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()

    asyncio.run(watch())


def test_a_limited_chat_holds_up_no_other(service):
    for chat in "cd":
        service.submit("ann", "!help", chat)
    adapter = Scripted(c=[RetryLater(3600)])
    run(service, adapter, lambda: adapter.sent["d"] and adapter.tried["c"])
    assert (adapter.sent["c"], service.redis.llen(f"ct:out:{TABLE}")) == ([], 1)


def test_a_muted_chat_is_counted_apart(service):
    for chat in "cd":
        service.submit("ann", "!help", chat)
    adapter = Scripted(c=[Muted(3600)], d=[RetryLater(3600)])
    run(service, adapter, lambda: adapter.tried["d"] and service.redis.exists("ct:muted:test"))
    assert service.redis.zrange("ct:muted:test", 0, -1) == [TABLE]


def test_after_an_error_the_very_same_batch_is_sent_again(service):
    for text in ("!help", "!top"):
        service.submit("ann", text)
    adapter = Scripted(c=[OSError(), RetryLater(0)])
    run(service, adapter, lambda: adapter.sent["c"])
    assert adapter.tried["c"] == [adapter.tried["c"][0]] * 3 and len(adapter.sent["c"]) == 2


@pytest.mark.parametrize(
    ("failures", "sizes"),
    [
        ([NothingSent(0)], [1, 2]),
        ([RetryLater(0)], [1, 1, 1]),
        ([OSError(), NothingSent(0)], [1, 1, 1, 1]),
    ],
    ids=["nothing sent", "perhaps half sent", "perhaps half sent before"],
)
def test_a_batch_grows_after_a_failure_only_if_none_of_it_was_ever_sent(service, failures, sizes):
    class Overtaken(Scripted):
        async def send(self, batch):
            if not self.tried:
                service.submit("ann", "!top")
                service.runner.drain()
            await super().send(batch)

    service.submit("ann", "!help")
    adapter = Overtaken(c=list(failures))
    run(service, adapter, lambda: len(adapter.sent["c"]) == 2)
    assert [len(batch.posts) for batch in adapter.tried["c"]] == sizes


def test_field_case_2_cards_that_cannot_be_delivered_go_nowhere_else(service):
    for user, text in [("ann", "!new blackjack"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
        service.submit(user, text)
    adapter = Scripted(bob=[Unreachable("Unblock me.")])
    run(
        service,
        adapter,
        lambda: any("Unblock me." in text for text in adapter.sent["c"]) and adapter.sent["ann"],
    )
    assert not any("your cards:" in text for text in adapter.sent["c"] + adapter.sent["bob"])
    assert sum("your cards:" in text for text in adapter.sent["ann"]) == 1


def test_field_case_19_a_chat_that_is_gone_has_its_table_closed(service):
    service.submit(service.deal(), "!raise 10")
    adapter = Scripted(c=[ChatGone()])
    run(service, adapter, lambda: not service.redis.hlen("ct:open") and service.gateway.settled())
    assert (len(adapter.tried["c"]), adapter.sent["c"]) == (1, [])


def test_a_fatal_fault_stops_the_adapter_and_keeps_the_post(service):
    service.submit("ann", "!help")
    with pytest.raises(Fatal, match="revoked"):
        run(service, Scripted(c=[Fatal("revoked")]), lambda: False)
    assert service.redis.llen(f"ct:out:{TABLE}") == 1


def test_a_process_that_lost_its_lease_stops(service):
    def taken_over():
        service.redis.set("ct:adapter:test", "another", xx=True)

    with pytest.raises(LeaseLost):
        run(service, Scripted(), taken_over)


class Instant(Scripted):
    instant = True


class Limited(Scripted):
    """All its chats share one flood limit. `order` has each recipient and batch as they were sent."""

    def __init__(self, **failures):
        super().__init__(**failures)
        self.limit, self.order = RateLimit(0.01), []
        self.limit.hold(0.2)

    async def wait_to_send(self, to):
        await self.limit.reserve()

    async def send(self, batch):
        await self.limit.take()
        await super().send(batch)
        self.order.append((batch.to.chat or batch.to.user, batch))


def deal(service):
    for user, text in [("ann", "!new blackjack"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
        service.submit(user, text)
    service.runner.drain()


@pytest.mark.parametrize(
    ("failure", "arrives"),
    [(Unreachable("Unblock me."), False), (ChatGone(), False), (RetryLater(0.1), True), (OSError(), True)],
    ids=["unreachable", "gone", "later", "error"],
)
def test_an_instant_adapter_outlives_a_failure_to_send(service, failure, arrives):
    deal(service)
    adapter = Instant(bob=[failure] * (1 if arrives else 9))
    run(service, adapter, lambda: adapter.sent["c"] and service.gateway.settled())
    got_cards = [any("your cards:" in text for text in adapter.sent[user]) for user in ("ann", "bob")]
    assert got_cards == [True, arrives]
    assert any("Unblock me." in text for text in adapter.sent["c"]) == isinstance(failure, Unreachable)
    assert len(set(adapter.sent["c"])) == len(adapter.sent["c"])


@pytest.mark.parametrize("kind", [Scripted, Instant])
@pytest.mark.parametrize("newer", ["99 1-1 table 0 {}", '1 1-1 table 0 {"post": "of another shape"}'])
def test_a_post_in_a_newer_format_stays_queued_and_stops_no_other(service, kind, newer, monkeypatch):
    monkeypatch.setattr(lanes, "_RESCAN_EVERY", 0.1)
    service.submit("ann", "!help")
    service.runner.drain()
    service.redis.rpush(f"ct:out:{TABLE}", newer)
    service.submit("ann", "!help", "d")
    adapter = kind()
    with capture_logs() as logs:
        run(service, adapter, lambda: adapter.sent["d"] and service.gateway.settled() and logs)
    assert (len(adapter.sent["c"]), service.redis.lrange(f"ct:out:{TABLE}", 0, -1)) == (1, [newer])
    assert [entry["event"] for entry in logs] == ["posts in a newer format wait for a newer adapter"]


@pytest.mark.parametrize("kind", [Scripted, Instant])
@pytest.mark.parametrize("dropped", [False, True])
def test_only_a_prompt_that_was_delivered_starts_its_clock(service, kind, dropped):
    service.submit("ann", "!play blackjack", None)
    service.runner.drain()
    adapter = kind(ann=[Unreachable("Unblock me.")] * 100 * dropped)
    run(service, adapter, lambda: adapter.tried["ann"] and service.gateway.settled())
    assert any(post.prompt for batch in adapter.tried["ann"] for post in batch.posts)
    assert bool(service.redis.keys("ct:sent:*")) == (not dropped)


def test_under_a_flood_limit_cards_go_first_then_prompts_then_answers_then_the_rest(service):
    service.gateway.added_to("greeted", "event")
    service.submit("cy", "!help", "asking")
    deal(service)
    adapter = Limited()
    adapter.limit.interval = 0.3
    run(service, adapter, lambda: len(adapter.order) == 5)
    order = [to for to, _ in adapter.order]
    assert sorted(order[:2]) == ["ann", "bob"]
    assert order.index("c") < order.index("greeted") > order.index("asking")


def test_nobody_is_asked_to_move_before_their_cards_were_sent(service):
    deal(service)
    adapter = Limited(ann=[RetryLater(0.3)], bob=[RetryLater(0.3)])
    run(service, adapter, lambda: adapter.sent["c"] and service.gateway.settled())
    order = [to for to, _ in adapter.order]
    (asked,) = adapter.order[order.index("c")][1].posts[-1].prompt.users
    assert order.index(asked) < order.index("c")


def test_cards_go_first_as_soon_as_their_prompt_joins_a_lane_that_is_already_waiting(service, monkeypatch):
    monkeypatch.setattr(lanes, "_RESCAN_EVERY", 0.1)
    waiting = {}

    class Shut(Scripted):
        async def wait_to_send(self, to):
            if not waiting:
                deal(service)
            waiting[to.user] = urgency.get()
            await asyncio.Event().wait()

    def ranks():
        return sorted(waiting[user].priority for user in ("ann", "bob") if user in waiting)

    service.submit("ann", "!help")
    run(service, Shut(), lambda: len(ranks()) == 2 and ranks()[0] == Priority.AWAITED)
    assert ranks()[1] > Priority.AWAITED


def test_cards_that_a_prompt_waits_for_stay_first_when_they_are_tried_again(service):
    ranks = {}

    class Refusing(Scripted):
        async def wait_to_send(self, to):
            ranks[to.user] = urgency.get().priority

        async def send(self, batch):
            if batch.to.user and not self.sent["c"] and ranks[batch.to.user] != Priority.AWAITED:
                raise NothingSent(0.05)
            await super().send(batch)

    deal(service)
    adapter = Refusing()
    run(service, adapter, lambda: adapter.sent["c"])
    (asked,) = adapter.tried["c"][-1].posts[-1].prompt.users
    assert adapter.sent[asked]


@pytest.mark.parametrize("failures", [[RetryLater(3600)], [OSError()] * 100, [RetryLater(0.05)] * 1000])
def test_cards_that_cannot_be_sent_in_time_do_not_stop_the_table(service, failures, monkeypatch):
    if len(failures) == 1000:
        monkeypatch.setattr(lanes, "CARDS_PATIENCE", 0.2)
    deal(service)
    adapter = Scripted(ann=list(failures), bob=list(failures))
    run(service, adapter, lambda: adapter.sent["c"])
    assert adapter.sent["ann"] == adapter.sent["bob"] == []
