-- Holds a platform's lease, and says whether the platform is up. Returns -1 if another process holds it,
-- and otherwise for how many milliseconds the platform has not been seen.
local platform, holder, state = argument(), argument(), argument()
local lease, up = 'ct:adapter:' .. platform, 'ct:up:' .. platform
if (redis.call('GET', lease) or holder) ~= holder then return -1 end

if state == 'leaving' then redis.call('DEL', lease) else redis.call('SET', lease, holder, 'PX', 3000) end
if state == 'leaving' or state == 'down' then redis.call('DEL', up) end
if state ~= 'connected' and state ~= 'up' then return 0 end

local last = tonumber(redis.call('HGET', 'ct:platforms', platform) or NOW)
keep_alive(up, 3000, state == 'connected')
redis.call('HSET', 'ct:platforms', platform, STAMP)
return math.max(0, NOW - last)
