-- A worker's one round trip: it commits what it has done, hands back what it has not, and claims more.
local MOST_INPUTS = 32

-- Writes that no single Redis command makes.
local compound = {}

function compound.BEST(key, field, value)
  if tonumber(value) > tonumber(redis.call('HGET', key, field) or 0) then redis.call('HSET', key, field, value) end
end

local function remove_items_naming(key, person)
  for _, item in ipairs(redis.call('LRANGE', key, 0, -1)) do
    if string.find(item, person, 1, true) then redis.call('LREM', key, 0, item) end
  end
end

function compound.ERASE(person)
  for _, field in ipairs(redis.call('HKEYS', 'ct:player:' .. person)) do
    local chat = string.match(field, '^chat:(.+)')
    if chat then
      for _, figure in ipairs(redis.call('HKEYS', 'ct:stats:' .. chat)) do
        if string.sub(figure, 1, #person) == person then redis.call('HDEL', 'ct:stats:' .. chat, figure) end
      end
      remove_items_naming('ct:history:' .. chat, person)
    end
  end
  for _, field in ipairs(redis.call('HKEYS', 'ct:notes:' .. person)) do
    local note = string.match(field, '^@(ct:note:.+)')
    if note then redis.call('DEL', note) end
  end
  remove_items_naming('ct:aside', person)
  redis.call('DEL', 'ct:player:' .. person, 'ct:notes:' .. person, 'ct:link:' .. person)
  -- Their private chat has their id.
  redis.call('DEL', 'ct:stats:' .. person, 'ct:history:' .. person)
end

local function post(id, platform, lane, clock, body)
  local name = STAMP .. '-' .. string.format('%.0f', redis.call('INCR', 'ct:posts'))
  if redis.call('RPUSH', 'ct:out:' .. lane, '1 ' .. name .. ' ' .. id .. ' ' .. clock .. ' ' .. body) == 1 then
    redis.call('PEXPIRE', 'ct:out:' .. lane, 15 * DAY)
  end
  if redis.call('ZADD', 'ct:pending:' .. platform, 'NX', STAMP, lane) == 1 then
    redis.call('RPUSH', 'ct:fresh:' .. platform, lane)
    redis.call('LTRIM', 'ct:fresh:' .. platform, -10000, -1)
  end
end

local function hand_back(id)
  redis.call('ZREM', 'ct:leases', id)
  local more = redis.call('LLEN', 'ct:inbox:' .. id) > 0
  if more then make_ready(id) end
  return more
end

-- Only a commit trims the inbox, so an unchanged version also means an unchanged head.
local function commit()
  local id, version = argument(), argument()
  local key = 'ct:table:' .. id
  if (redis.call('HGET', key, 'version') or '0') ~= version then return 0 end
  for _ = 1, number() do
    local record, field, read = argument(), argument(), argument()
    if (redis.call('HGET', record, field) or '') ~= read then
      hand_back(id)
      return 0
    end
  end

  redis.call('HSET', key, 'version', version + 1)
  redis.call('LTRIM', 'ct:inbox:' .. id, argument(), -1)
  for _ = 1, number() do
    local last = number() + cursor
    local special = compound[ARGV[cursor + 1]]
    if special then special(unpack(ARGV, cursor + 2, last)) else redis.call(unpack(ARGV, cursor + 1, last)) end
    cursor = last
  end
  for _ = 1, number() do
    local platform, lane, clock, body = argument(), argument(), argument(), argument()
    post(id, platform, lane, clock, body)
  end
  for _ = 1, number() do
    local other, platform, origin, body = argument(), argument(), argument(), argument()
    push(other, platform, origin, '-', body)
  end

  local deadline = number()
  if deadline > NOW then
    redis.call('ZADD', 'ct:deadlines', deadline, id)
  else
    redis.call('ZREM', 'ct:deadlines', id)
    if deadline > 0 then push_tick(id) end
  end
  local waiting = number()
  for _ = 1, waiting do mark_active(id, argument()) end
  if not hand_back(id) and waiting == 0 then redis.call('HDEL', 'ct:active', id) end
  return 1
end

local wanted = number()
local committed = {}
for position = 1, number() do
  local last = number() + cursor
  committed[position] = commit()
  cursor = last
end
for _ = 1, number() do hand_back(argument()) end
-- These need newer code. They stay queued, out of the way for a while.
for _ = 1, number() do
  local id = argument()
  redis.call('ZREM', 'ct:leases', id)
  redis.call('ZADD', 'ct:parked', NOW + 5000, id)
end

local claims = {}
for _, id in ipairs(wanted > 0 and redis.call('ZRANGE', 'ct:ready', 0, wanted - 1) or {}) do
  local stored = redis.call('HMGET', 'ct:table:' .. id, 'version', 'format', 'table', 'game', 'lapses')
  local lapses = tonumber(stored[5] or 0)
  -- A table that was in hand when a worker died goes alone, an input at a time, to show which is to blame.
  if lapses > 0 and #claims > 0 then break end
  local inputs = redis.call('LRANGE', 'ct:inbox:' .. id, 0, lapses > 0 and 0 or MOST_INPUTS - 1)
  redis.call('ZREM', 'ct:ready', id)
  if #inputs > 0 then
    redis.call('ZADD', 'ct:leases', NOW + LEASE, id)
    claims[#claims + 1] = {id, stored[1] or '0', stored[2] or '', stored[3] or '', stored[4] or '', lapses, inputs}
  end
  if lapses > 0 then break end
end
local more = redis.call('ZCARD', 'ct:ready')
if more == 0 then redis.call('DEL', 'ct:bell') end
return {STAMP, committed, claims, more, needs_job()}
