"""The token bucket that adapters share, on a clock that only the test and the waiting move."""

import asyncio

from cardtable_adapters.priority import Priority, Urgency, urgency
from cardtable_adapters.rate_limit import Clock, RateLimit


class SteppingClock(Clock):
    time = 0.0

    def now(self):
        return self.time

    async def sleep_until(self, moment):
        # Every other task gets as far as it can first.
        for _ in range(10):
            await asyncio.sleep(0)
        self.time = max(self.time, moment)


def served(limit, callers):
    """Each caller's name and the time of its call, in the order of the calls."""
    calls = []

    async def call(name, priority):
        await limit.take(priority)
        calls.append((name, limit.clock.now()))

    async def all_at_once():
        await asyncio.gather(*(call(name, priority) for name, priority in callers.items()))

    asyncio.run(all_at_once())
    return calls


def test_a_burst_goes_at_once_and_the_rest_by_priority_and_then_by_arrival():
    callers = dict.fromkeys("abc", Priority.REST) | {"answer": Priority.ANSWER, "prompt": Priority.PROMPT}
    callers |= dict.fromkeys(["cards", "more"], Priority.CARDS)
    assert served(RateLimit(5, burst=2, clock=SteppingClock()), callers) == [
        ("a", 0), ("b", 0), ("cards", 5), ("more", 10), ("prompt", 15), ("answer", 20), ("c", 25),
    ]  # fmt: skip


def test_a_refusal_allows_one_call_after_its_pause_and_no_burst():
    limit = RateLimit(5, burst=10, clock=SteppingClock())
    assert limit.spare == 10
    limit.hold(7)
    assert limit.spare == 0
    assert served(limit, dict.fromkeys("ab")) == [("a", 7), ("b", 12)]


def test_urgent_callers_do_not_starve_the_rest():
    limit = RateLimit(5, clock=SteppingClock())

    async def deal_for_ever():
        while True:
            await limit.take(Priority.CARDS)

    async def wait_among_cards():
        dealers = [asyncio.create_task(deal_for_ever()) for _ in range(3)]
        await asyncio.sleep(0)
        await limit.take(Priority.REST)
        for dealer in dealers:
            dealer.cancel()

    asyncio.run(wait_among_cards())
    assert 90 <= limit.clock.now() <= 120


def test_a_caller_has_its_batchs_priority_which_may_rise_while_it_waits():
    limit, order, late = RateLimit(5, clock=SteppingClock()), [], Urgency(Priority.REST)

    async def send(name, own):
        urgency.set(own)
        await limit.reserve()
        await limit.take()
        order.append((name, limit.clock.now()))

    async def race():
        limit.spend()
        both = asyncio.gather(send("prompt", Urgency(Priority.PROMPT)), send("late cards", late))
        await asyncio.sleep(0)
        late.priority = Priority.CARDS
        await both

    asyncio.run(race())
    assert order == [("late cards", 5), ("prompt", 10)]


def test_a_reservation_that_was_not_used_goes_to_the_next_caller():
    limit = RateLimit(5, clock=SteppingClock())

    async def send_nothing():
        await limit.reserve()
        following = asyncio.create_task(limit.take())
        await asyncio.sleep(0)
        limit.release()
        await following

    asyncio.run(send_nothing())
    assert limit.clock.now() == 0


def test_a_caller_that_is_cancelled_costs_nothing_and_blocks_nobody():
    limit = RateLimit(5, clock=SteppingClock())

    async def give_up():
        limit.spend()
        waiting = asyncio.create_task(limit.take(Priority.CARDS))
        await asyncio.sleep(0)
        waiting.cancel()
        await limit.take()

    asyncio.run(give_up())
    assert (limit.clock.now(), limit.waiting) == (5, 0)


def test_a_short_pause_after_a_refused_call_does_not_cost_a_whole_interval():
    limit = RateLimit(5, clock=SteppingClock())

    async def refused():
        await limit.take()
        following = asyncio.create_task(limit.take())
        for _ in range(3):
            await asyncio.sleep(0)
        limit.hold(0.5)
        await following

    asyncio.run(refused())
    assert limit.clock.now() == 0.5
