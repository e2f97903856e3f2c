import asyncio

from cardtable_adapters.matrix.allowance import Allowance


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    async def sleep(self, seconds):
        self.now += seconds


def test_nothing_is_held_back_until_the_homeserver_refuses():
    allowance = Allowance(Clock())
    for _ in range(100):
        allowance.spend()
    assert allowance.spare(50) == 50


def test_after_a_refusal_extras_go_only_when_four_posts_could_still_follow():
    clock = Clock()
    allowance = Allowance(clock)
    allowance.refused(5)
    assert allowance.spare(3) == 0
    clock.now = 34
    assert allowance.spare(3) == 2
    clock.now = 35
    assert allowance.spare(3) == 3
    allowance.spend()
    assert (allowance.spare(3), allowance.spare(1)) == (2, 1)
    clock.now = 600
    assert allowance.spare(7) == 6


def test_waiting_rooms_take_turns_at_the_homeservers_pace(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio, "sleep", clock.sleep)
    allowance = Allowance(clock)
    allowance.refused(4)

    async def turn():
        await allowance.wait()
        return clock.now

    async def three_rooms():
        return await asyncio.gather(turn(), turn(), turn())

    assert asyncio.run(three_rooms()) == [4, 8, 12]
