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
    local head = not redis.call('ZSCORE', 'ct:parked', id) and redis.pcall('LINDEX', 'ct:inbox:' .. id, 0)
    oldest = math.max(oldest, age(type(head) == 'string' and string.match(head, '^%d+ (%d+)')))
  end
end

local function count(name)
  return tonumber(redis.call('HGET', 'ct:counts', name) or 0)
end

-- A lane whose chat refuses the bot is counted apart, so that it hides no delay and raises no alarm.
local function lanes_of(platform)
  local pending, notes = 'ct:pending:' .. platform, 'ct:muted:' .. platform
  local muted, count_muted = {}, 0
  for _, lane in ipairs(redis.call('ZRANGE', notes, 0, -1)) do
    if redis.call('ZSCORE', pending, lane) == redis.call('ZSCORE', notes, lane) then
      muted[lane], count_muted = true, count_muted + 1
    end
  end
  local lag = 0
  for _, lane in ipairs(redis.call('ZRANGE', pending, 0, count_muted)) do
    if not muted[lane] then lag = math.max(lag, age(redis.call('ZSCORE', pending, lane))) end
  end
  return redis.call('ZCARD', pending) - count_muted, lag, count_muted
end

local platforms = {}
for position, name in ipairs(redis.call('HKEYS', 'ct:platforms')) do
  local up = redis.call('EXISTS', 'ct:up:' .. name)
  local waiting, lag, muted = lanes_of(name)
  platforms[position] = {
    name, up, up == 1 and 0 or age(redis.call('HGET', 'ct:platforms', name)),
    waiting, lag, count('delivered:' .. name), count('dropped:' .. name), muted,
  }
end

local function age_of(event)
  local at = redis.call('HGET', 'ct:counts', event)
  return at and age(at) or -1
end

return {
  redis.call('ZRANGEBYSCORE', 'ct:workers', NOW - 5000, '+inf'), platforms, oldest, age(lowest_score('ct:deadlines')),
  redis.call('HLEN', 'ct:open'), redis.call('ZCARD', 'ct:ready'), redis.call('ZCARD', 'ct:parked'),
  redis.call('LLEN', 'ct:aside'), count('inputs'), count('moves'), count('set_aside'),
  age_of('rewound_at'), age_of('emptied_at'),
}
