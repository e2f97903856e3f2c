"""The shared delivery loop, under an adapter that fails as it is told to."""

import asyncio
from collections import defaultdict

import pytest

from cardtable.chat import plain_text
from cardtable_adapters.adapter import Adapter, ChatGone, Fatal, RetryLater, Unreachable
from cardtable_adapters.running import LeaseLost, run_adapter
from tests.support.desk import TABLE, Desk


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
def desk(stack):
    return Desk(stack)


def run(desk, adapter, until):
    async def watch():
        running = asyncio.create_task(run_adapter(adapter, desk.gateway))
        async with asyncio.timeout(30):
            while not until() and not running.done():
                desk.runner.drain()
                await asyncio.sleep(0.01)
        running.cancel()
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()

    asyncio.run(watch())


def test_a_limited_chat_holds_up_no_other(desk):
    for chat in "cd":
        desk.submit("ann", "!help", chat)
    adapter = Scripted(c=[RetryLater(3600)])
    run(desk, adapter, lambda: adapter.sent["d"] and adapter.tried["c"])
    assert (adapter.sent["c"], desk.redis.llen(f"ct:out:{TABLE}")) == ([], 1)


def test_after_an_error_the_very_same_batch_is_sent_again(desk):
    for text in ("!help", "!top"):
        desk.submit("ann", text)
    adapter = Scripted(c=[OSError(), RetryLater(0)])
    run(desk, adapter, lambda: adapter.sent["c"])
    assert adapter.tried["c"] == [adapter.tried["c"][0]] * 3 and len(adapter.sent["c"]) == 2


def test_field_case_2_cards_that_cannot_be_delivered_go_nowhere_else(desk):
    for user, text in [("ann", "!new blackjack"), ("ann", "!join"), ("bob", "!join"), ("ann", "!start")]:
        desk.submit(user, text)
    adapter = Scripted(bob=[Unreachable("Unblock me.")])
    run(
        desk,
        adapter,
        lambda: any("Unblock me." in text for text in adapter.sent["c"]) and adapter.sent["ann"],
    )
    assert not any("your cards:" in text for text in adapter.sent["c"] + adapter.sent["bob"])
    assert sum("your cards:" in text for text in adapter.sent["ann"]) == 1


def test_field_case_19_a_chat_that_is_gone_has_its_table_closed(desk):
    desk.submit(desk.deal(), "!raise 10")
    adapter = Scripted(c=[ChatGone()])
    run(desk, adapter, lambda: not desk.redis.hlen("ct:open") and desk.gateway.settled())
    assert (len(adapter.tried["c"]), adapter.sent["c"]) == (1, [])


def test_a_fatal_fault_stops_the_adapter_and_keeps_the_post(desk):
    desk.submit("ann", "!help")
    with pytest.raises(Fatal, match="revoked"):
        run(desk, Scripted(c=[Fatal("revoked")]), lambda: False)
    assert desk.redis.llen(f"ct:out:{TABLE}") == 1


def test_a_process_that_lost_its_lease_stops(desk):
    def taken_over():
        desk.redis.set("ct:adapter:test", "another", xx=True)

    with pytest.raises(LeaseLost):
        run(desk, Scripted(), taken_over)
