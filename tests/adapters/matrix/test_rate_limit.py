import asyncio

import pytest

from cardtable_adapters.matrix.outbound.rate_limit import EventBudget


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    async def sleep(self, seconds):
        self.now += seconds


def test_nothing_is_held_back_until_the_homeserver_refuses():
    budget = EventBudget(Clock())
    for _ in range(100):
        budget.spend()
    assert budget.spare(50) == 50


def test_after_a_refusal_extras_go_only_when_four_posts_could_still_follow():
    clock = Clock()
    budget = EventBudget(clock)
    budget.refused(5)
    assert budget.spare(3) == 0
    clock.now = 34
    assert budget.spare(3) == 2
    clock.now = 35
    assert budget.spare(3) == 3
    budget.spend()
    assert (budget.spare(3), budget.spare(1)) == (2, 1)
    clock.now = 600
    assert budget.spare(7) == 6


def test_waiting_rooms_take_turns_at_the_homeservers_pace(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio, "sleep", clock.sleep)
    budget = EventBudget(clock)
    budget.refused(4)

    async def turn():
        await budget.wait()
        return clock.now

    async def three_rooms():
        return await asyncio.gather(turn(), turn(), turn())

    assert asyncio.run(three_rooms()) == [4, 8, 12]


@pytest.mark.parametrize(
    ("events", "seconds", "interval"),
    [(1, 5, 5), (3, 6, 2), (0, 0.5, 1), (10, 600, 1), (2, 600, 5)],
    ids=["Synapse's", "a faster one", "nothing sent", "a whole burst", "never slower than Synapse's"],
)
def test_the_pace_is_learnt_from_what_got_through_between_two_short_pauses(
    monkeypatch, events, seconds, interval
):
    clock = Clock()
    monkeypatch.setattr(asyncio, "sleep", clock.sleep)
    budget = EventBudget(clock)
    budget.refused(0.5)
    for _ in range(events):
        budget.spend()
    clock.now = seconds
    budget.refused(0.5)

    async def gap():
        await budget.take()
        first = clock.now
        await budget.take()
        return clock.now - first

    assert asyncio.run(gap()) == interval
