-- Comes before every script. A script does not roll back, so each checks all before its first write.
local DAY = 86400000
local LEASE = 2000

local time = redis.call('TIME')
-- Only tests set the skew, to make days pass.
local NOW = time[1] * 1000 + math.floor(time[2] / 1000) + tonumber(redis.call('GET', 'ct:skew') or 0)
local STAMP = string.format('%.0f', NOW)

local ARGV, cursor = ARGV, 0
local function argument()
  cursor = cursor + 1
  return ARGV[cursor]
end

local function number()
  return tonumber(argument())
end

-- The id that a chat had before the platform gave it another.
local function canonical(chat)
  return redis.call('GET', 'ct:alias:' .. chat) or chat
end

-- Wakes a worker whose job is waiting between moves.
local function wake_waiting_worker()
  if redis.call('LLEN', 'ct:bell') < 8 then redis.call('RPUSH', 'ct:bell', 1) end
end

-- A table in a worker's hands is made ready by that worker's commit.
local function make_ready(id)
  if not redis.call('ZSCORE', 'ct:leases', id) and redis.call('ZADD', 'ct:ready', 'NX', STAMP, id) == 1 then
    wake_waiting_worker()
  end
end

-- Notes that a platform waits for this table to come to rest.
local function mark_active(id, platform)
  local waiting = redis.call('HGET', 'ct:active', id) or ' '
  if not string.find(waiting, ' ' .. platform .. ' ', 1, true) then
    redis.call('HSET', 'ct:active', id, waiting .. platform .. ' ')
  end
end

local function failed(reply)
  return type(reply) == 'table' and reply.err ~= nil
end

-- `side` is RPUSH, or LPUSH for an input that must come before those that wait.
local function push(id, platform, origin, flag, body, side)
  local inbox, input = 'ct:inbox:' .. id, FORMAT .. ' ' .. STAMP .. ' ' .. origin .. ' ' .. flag .. ' ' .. body
  if failed(redis.pcall(side or 'RPUSH', inbox, input)) then
    -- A key of another type holds no inputs, and must not stop an adapter. Any other error comes again.
    if redis.call('TYPE', inbox).ok ~= 'list' and redis.call('EXISTS', inbox) == 1 then redis.call('DEL', inbox) end
    redis.call('RPUSH', inbox, input)
  end
  if platform ~= '' then mark_active(id, platform) end
  make_ready(id)
end

local function push_tick(id)
  push(id, '', '-', '-', '{"kind":"tick"}')
end

-- The inbox is the record, and an RQ job is only a wake-up: one that waits is enough.
local function needs_job()
  local needed = redis.call('ZCARD', 'ct:ready') > 0 and redis.call('LLEN', 'rq:queue:cardtable') == 0
  return needed and 1 or 0
end

-- The key holds since when something has been up, and lapses unless it is kept alive.
-- The time since its last sign of life is then kept as an outage, which no turn is charged for.
local function keep_alive(key, life, afresh)
  local last = redis.call('HGET', 'ct:counts', 'alive:' .. key)
  redis.call('HSET', 'ct:counts', 'alive:' .. key, STAMP)
  if not afresh and redis.call('PEXPIRE', key, life) == 1 then return end
  redis.call('SET', key, STAMP, 'PX', life)
  if last and tonumber(last) < NOW then
    local outages = 'ct:outages:' .. key
    redis.call('RPUSH', outages, last .. ' ' .. STAMP)
    redis.call('LTRIM', outages, -200, -1)
    redis.call('PEXPIRE', outages, 15 * DAY)
  end
end
