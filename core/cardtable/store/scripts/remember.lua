-- Keeps an adapter's note, or with no value drops it.
local notes, life, shared, key, value = argument(), number(), argument() == '1', argument(), argument()
if not value then return redis.call('HDEL', notes, key) end
-- A user's notes share one key, which lasts as long as the longest-lived of them.
if shared then life = math.max(life, redis.call('TTL', notes)) end
redis.call('HSET', notes, key, value)
redis.call('EXPIRE', notes, life)
