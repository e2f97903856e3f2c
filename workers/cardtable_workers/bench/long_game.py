"""Whether a move costs more late in a game than early."""

import time
from collections.abc import Callable
from statistics import median

from cardtable.chat import Post
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import TableConfig
from cardtable_workers.bench.crowd import Crowd
from cardtable_workers.bench.ground import Ground
from cardtable_workers.table_runner import TableRunner

ROUND = 200
#: Stacks so deep that nobody goes out.
ENDLESS = "blackjack stack=100000 banter=off"
_REPEATS = 9
_MOVES_IN_A_ROUND = 19


def grow_old(build: Callable[[], TableConfig], young: Ground, old: Ground) -> tuple[Post, Post]:
    """Leaves one table at its first round on one ground and at its 200th on the other, with these prompts."""
    config = build()
    crowd = Crowd(old.database, config, [ENDLESS], daring=0)
    crowd.open([0])
    crowd.catch_up()
    old.copy_to(young)
    first = crowd.standing[0]
    while _rounds_played(config, old) < ROUND - 1:
        for _ in range(5):
            crowd.press([0])
            crowd.catch_up()
    return first, crowd.standing[0]


def cost_ratio(
    config: TableConfig, copy: Ground, young: Ground, old: Ground, prompts: tuple[Post, Post]
) -> float:
    def cost(ground: Ground, prompt: Post) -> float:
        """The worker's and Redis's processor time for the next round's worth of moves."""
        ground.copy_to(copy)
        crowd, runner = (
            Crowd(copy.database, config, [ENDLESS], daring=0),
            TableRunner(copy.database, config, linger=0),
        )
        crowd.standing[0] = prompt
        seconds = 0.0
        for _ in range(_MOVES_IN_A_ROUND):
            crowd.press([0])
            redis_cpu, cpu = copy.redis_cpu(), time.thread_time()
            runner.drain()
            seconds += time.thread_time() - cpu + copy.redis_cpu() - redis_cpu
            crowd.read()
        return seconds

    return median(cost(old, prompts[1]) / cost(young, prompts[0]) for _ in range(_REPEATS))


def _rounds_played(config: TableConfig, ground: Ground) -> int:
    stored = RedisReader(ground.database).table(Chat.of_group("bench", "0").id)
    assert stored and stored[0].match
    game = config.games[stored[0].match.game]
    return game.hands_played(game.load(stored[1], game.version))
