"""The benchmark's Redis, whose numbered databases hold copies of the same tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.store.database import Database

_COPY = """
for _, key in ipairs(redis.call('KEYS', 'ct:*')) do
  redis.call('COPY', key, key, 'DB', ARGV[1])
end
"""
_MULTIPLY = """
local function renamed(name, copy) return name .. '-' .. copy end
local open, due = redis.call('HGETALL', 'ct:open'), redis.call('ZRANGE', 'ct:deadlines', 0, -1, 'WITHSCORES')
local keys = redis.call('KEYS', 'ct:*:*')
for copy = 2, tonumber(ARGV[1]) do
  for _, key in ipairs(keys) do redis.call('COPY', key, renamed(key, copy)) end
  for at = 1, #open, 2 do redis.call('HSET', 'ct:open', renamed(open[at], copy), open[at + 1]) end
  for at = 1, #due, 2 do redis.call('ZADD', 'ct:deadlines', due[at + 1], renamed(due[at], copy)) end
end
"""
_WEIGH = """
local bytes = 0
for _, key in ipairs(redis.call('KEYS', 'ct:*')) do
  -- The list of fresh lanes is the platform's, and an adapter empties it.
  if not string.find(key, '^ct:log:') and not string.find(key, '^ct:fresh:') then
    bytes = bytes + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)
  end
end
return bytes
"""


class Dataset:
    def __init__(self, url: str, number: int = 0) -> None:
        self._server = url
        self.number = number
        self.url = f"{url}?db={number}"
        self.database = Database.at(self.url)

    def __reduce__(self) -> tuple[type["Dataset"], tuple[str, int]]:
        """Another process makes a connection of its own."""
        return Dataset, (self._server, self.number)

    def beside(self, number: int) -> "Dataset":
        return Dataset(self._server, number)

    def copy_to(self, other: "Dataset", times: int = 1) -> None:
        """The tables beyond the first set are open, and nobody moves at them."""
        other.database.redis.flushdb()
        self.database.redis.eval(_COPY, 0, other.number)
        if times > 1:
            other.database.redis.eval(_MULTIPLY, 0, times)

    def swap_with(self, other: "Dataset") -> None:
        self.database.redis.swapdb(self.number, other.number)

    def moves(self) -> int:
        return int(self.database.redis.hget("ct:counts", "moves") or 0)

    def bytes_without_logs(self) -> int:
        return int(self.database.redis.eval(_WEIGH, 0))

    def redis_cpu(self) -> float:
        used = self.database.redis.info("cpu")
        return float(used["used_cpu_sys"] + used["used_cpu_user"])

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """For set-up, which is not timed. Outside it Redis has the durability that is shipped."""
        redis = self.database.redis
        shipped = redis.config_get("appendfsync")["appendfsync"]
        redis.config_set("appendfsync", "no")
        yield
        redis.config_set("appendfsync", shipped)
        # It waits for the disk to catch up, so that no timed write has to.
        redis.incr("flushes")
