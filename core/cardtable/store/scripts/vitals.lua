-- How the installation is doing. It only reads, and its cost does not grow with the number of tables.
local function age(since)
  return since and math.max(0, NOW - tonumber(since)) or 0
end

local function lowest_score(key)
  return redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2]
end

-- A table that is handed back rejoins the queue at its end, so only its inbox knows how long it has waited.
local oldest = 0
for _, queue in ipairs({'ct:ready', 'ct:leases'}) do
  for _, id in ipairs(redis.call('ZRANGE', queue, 0, 99)) do
    local head = not redis.call('ZSCORE', 'ct:parked', id) and redis.call('LINDEX', 'ct:inbox:' .. id, 0)
    oldest = math.max(oldest, age(head and string.match(head, '^%d+ (%d+)')))
  end
end

local function count(name)
  return tonumber(redis.call('HGET', 'ct:counts', name) or 0)
end

local platforms = {}
for position, name in ipairs(redis.call('HKEYS', 'ct:platforms')) do
  local up = redis.call('EXISTS', 'ct:up:' .. name)
  local pending = 'ct:pending:' .. name
  platforms[position] = {
    name, up, up == 1 and 0 or age(redis.call('HGET', 'ct:platforms', name)),
    redis.call('ZCARD', pending), age(lowest_score(pending)), count('delivered:' .. name), count('dropped:' .. name),
  }
end

return {
  redis.call('ZRANGEBYSCORE', 'ct:workers', NOW - 5000, '+inf'), platforms, oldest, age(lowest_score('ct:deadlines')),
  redis.call('HLEN', 'ct:open'), redis.call('ZCARD', 'ct:ready'), redis.call('ZCARD', 'ct:parked'),
  redis.call('LLEN', 'ct:aside'), count('inputs'), count('moves'), count('set_aside'),
}
