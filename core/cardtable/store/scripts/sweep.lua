-- Turns due deadlines into ticks, and frees the tables of dead workers. Returns whether to enqueue a job.
local worker, beat, was_down = argument(), argument() == '1', argument() == '1'

if beat then
  keep_alive('ct:serving', 2500, was_down)
  redis.call('ZADD', 'ct:workers', STAMP, worker)
  redis.call('ZREMRANGEBYSCORE', 'ct:workers', '-inf', NOW - 5000)
elseif redis.call('EXISTS', 'ct:serving') == 0 then
  keep_alive('ct:serving', 2500, true)
end

local function take_due(key)
  local due = redis.call('ZRANGEBYSCORE', key, '-inf', STAMP, 'LIMIT', 0, 2000)
  for _, id in ipairs(due) do redis.call('ZREM', key, id) end
  return due
end

for _, id in ipairs(take_due('ct:leases')) do
  -- No input is to blame for a lease that lapsed because Redis was away.
  if not was_down then redis.call('HINCRBY', 'ct:table:' .. id, 'lapses', 1) end
  make_ready(id)
end
for _, id in ipairs(take_due('ct:parked')) do make_ready(id) end
for _, id in ipairs(take_due('ct:deadlines')) do push_tick(id) end
return needs_job()
