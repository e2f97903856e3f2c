-- A web process's sign of life. Returns 1 if it had lapsed, in which case tables may have dropped its pages.
local process, sockets = argument(), argument()
local LIFE = 5000

local lapsed = redis.call('HSET', 'ct:web:' .. process, 'up', 1, 'sockets', sockets) > 0
redis.call('PEXPIRE', 'ct:web:' .. process, LIFE)
redis.call('ZADD', 'ct:webs', STAMP, process)
redis.call('ZREMRANGEBYSCORE', 'ct:webs', '-inf', NOW - LIFE)
redis.call('PEXPIRE', 'ct:webs', LIFE)
-- Its subscription hears this, or else is dead.
redis.call('PUBLISH', 'ct:frames:' .. process, '')
return lapsed and 1 or 0
