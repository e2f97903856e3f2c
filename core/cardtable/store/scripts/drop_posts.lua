-- Drops all that waits in a lane. Returns how many posts that was.
local platform, lane = argument(), argument()
local count = redis.call('LLEN', 'ct:out:' .. lane)
redis.call('DEL', 'ct:out:' .. lane, 'ct:batch:' .. lane)
redis.call('ZREM', 'ct:pending:' .. platform, lane)
redis.call('ZREM', 'ct:muted:' .. platform, lane)
redis.call('HINCRBY', 'ct:counts', 'dropped:' .. platform, count)
return count
