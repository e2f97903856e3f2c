"""Whether a move costs more late in a game than early."""

import time
from statistics import median

from cardtable.store.archive import RedisArchive
from cardtable.table.addresses import Chat
from cardtable.table.house import House
from cardtable_workers.bench.crowd import Crowd
from cardtable_workers.bench.ground import Ground
from cardtable_workers.shift import Shift

ROUND = 200
#: Stacks so deep that nobody goes out.
ENDLESS = "blackjack stack=100000 banter=off"
_REPEATS = 9


class LongGame:
    """One table, kept at its first round on one ground and at its 200th on another."""

    def __init__(self, house: House, young: Ground, old: Ground, copy: Ground) -> None:
        self._house, self._young, self._old, self._copy = house, young, old, copy
        crowd = self._crowd(old)
        crowd.open([0])
        crowd.catch_up()
        old.copy_to(young)
        self._prompts = {young: crowd.standing[0]}
        while self._rounds(old) < self._rounds(young) + ROUND - 1:
            for _ in range(5):
                crowd.press([0])
                crowd.catch_up()
        self._prompts[old] = crowd.standing[0]

    def cost_ratio(self) -> float:
        return median(self._cost(self._old) / self._cost(self._young) for _ in range(_REPEATS))

    def _cost(self, ground: Ground) -> float:
        """The worker's and Redis's processor time for a move, over one round's worth of moves."""
        ground.copy_to(self._copy)
        crowd, shift = self._crowd(self._copy), Shift(self._copy.database, self._house, linger=0)
        crowd.standing[0] = self._prompts[ground]
        costs = []
        for _ in range(15):
            crowd.press([0])
            redis_cpu, cpu = self._copy.redis_cpu(), time.thread_time()
            shift.drain()
            costs.append(time.thread_time() - cpu + self._copy.redis_cpu() - redis_cpu)
            crowd.read()
        return sum(costs) / len(costs)

    def _crowd(self, ground: Ground) -> Crowd:
        return Crowd(ground.database, self._house, [ENDLESS], daring=0)

    def _rounds(self, ground: Ground) -> int:
        stored = RedisArchive(ground.database).table(Chat.of_group("bench", "0").id)
        assert stored and stored[0].match
        game = self._house.games[stored[0].match.game]
        return game.hands_played(game.load(stored[1], game.version))
