-- Keeps an adapter's note. A user's notes share one key, which lasts as long as the longest-lived of them.
local notes, life, shared = argument(), number(), argument() == '1'
if shared then life = math.max(life, redis.call('TTL', notes)) end
redis.call('HSET', notes, unpack(ARGV, cursor + 1))
redis.call('EXPIRE', notes, life)
