"""Whether a move costs more late in a game than early."""

import time
from collections.abc import Callable
from statistics import median

from cardtable.chat import Post
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import TableConfig
from cardtable_workers.bench.dataset import Dataset
from cardtable_workers.bench.players import Players
from cardtable_workers.table_runner import TableRunner

ROUND = 200
#: Stacks so deep that nobody goes out.
ENDLESS = "blackjack stack=100000 banter=off"
_REPEATS = 9
_MOVES_IN_A_ROUND = 19


def grow_old(build: Callable[[], TableConfig], young: Dataset, old: Dataset) -> tuple[Post, Post]:
    """Leaves a table at its first round in `young` and its 200th in `old`, and returns their prompts."""
    config = build()
    players = Players(old.database, config, [ENDLESS], daring=0)
    players.open([0])
    players.catch_up()
    old.copy_to(young)
    first = players.standing[0]
    while _rounds_played(config, old) < ROUND - 1:
        for _ in range(5):
            players.press([0])
            players.catch_up()
    return first, players.standing[0]


def cost_ratio(
    config: TableConfig, copy: Dataset, young: Dataset, old: Dataset, prompts: tuple[Post, Post]
) -> float:
    def cost(dataset: Dataset, prompt: Post) -> float:
        """The worker's and Redis's processor time for the next round's worth of moves."""
        dataset.copy_to(copy)
        players, runner = (
            Players(copy.database, config, [ENDLESS], daring=0),
            TableRunner(copy.database, config, linger=0),
        )
        players.standing[0] = prompt
        seconds = 0.0
        for _ in range(_MOVES_IN_A_ROUND):
            players.press([0])
            redis_cpu, cpu = copy.redis_cpu(), time.thread_time()
            runner.drain()
            seconds += time.thread_time() - cpu + copy.redis_cpu() - redis_cpu
            players.read()
        return seconds

    return median(cost(old, prompts[1]) / cost(young, prompts[0]) for _ in range(_REPEATS))


def _rounds_played(config: TableConfig, dataset: Dataset) -> int:
    stored = RedisReader(dataset.database).table(Chat.of_group("bench", "0").id)
    assert stored and stored[0].match
    game = config.games[stored[0].match.game]
    return game.hands_played(game.load(stored[1], game.version))
