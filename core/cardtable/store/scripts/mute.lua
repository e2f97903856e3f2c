-- Notes that a lane's chat refuses the bot's posts. The note holds for as long as the lane's first post waits.
local platform, lane = argument(), argument()
local muted, pending = 'ct:muted:' .. platform, 'ct:pending:' .. platform
local since = redis.call('ZSCORE', pending, lane)
if not since or redis.call('ZADD', muted, 'CH', since, lane) == 0 then return 0 end
local notes = redis.call('ZRANGE', muted, 0, -1, 'WITHSCORES')
for at = 1, #notes, 2 do
  if redis.call('ZSCORE', pending, notes[at]) ~= notes[at + 1] then redis.call('ZREM', muted, notes[at]) end
end
redis.call('PEXPIRE', muted, 30 * DAY)
return 1
