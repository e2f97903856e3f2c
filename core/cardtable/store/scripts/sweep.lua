-- Turns due deadlines into ticks, frees the tables of dead workers, and looks for a rewind.
-- Returns whether to enqueue a job, the new mark, and any rewind that it found.
--include timeline
local worker, beat, was_down = argument(), argument() == '1', argument() == '1'
local mark = tonumber(argument() or 0)

if beat then
  -- A full Redis refuses this first write, so that it counts as an outage.
  redis.call('ZADD', 'ct:workers', STAMP, worker)
  redis.call('ZREMRANGEBYSCORE', 'ct:workers', '-inf', NOW - 5000)
  keep_alive('ct:serving', 2500, was_down)
elseif redis.call('EXISTS', 'ct:serving') == 0 then
  keep_alive('ct:serving', 2500, true)
end
local found = check_timeline(mark)

local function take_due(key)
  local due = redis.call('ZRANGEBYSCORE', key, '-inf', STAMP, 'LIMIT', 0, 2000)
  for _, id in ipairs(due) do redis.call('ZREM', key, id) end
  return due
end

for _, id in ipairs(take_due('ct:leases')) do
  -- No input is to blame for a lease that lapsed because Redis was away.
  if not was_down then redis.pcall('HINCRBY', 'ct:table:' .. id, 'lapses', 1) end
  make_ready(id)
end
-- A parked table stays listed as such while it is tried again.
for _, id in ipairs(redis.call('ZRANGEBYSCORE', 'ct:parked', '-inf', STAMP, 'LIMIT', 0, 2000)) do
  redis.call('ZADD', 'ct:parked', NOW + 5000, id)
  make_ready(id)
end
for _, id in ipairs(take_due('ct:deadlines')) do push_tick(id) end
-- A worker that was killed may have taken the last wake-up with it.
if redis.call('EXISTS', 'ct:bell') == 0 and redis.call('EXISTS', 'ct:ready') == 1 then wake_waiting_worker() end
return {needs_job(), whole(head), found}
