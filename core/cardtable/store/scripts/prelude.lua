-- Comes before every script. A script does not roll back, so each checks all before its first write.
local DAY = 86400000
local LEASE = 2000

local time = redis.call('TIME')
-- Only tests set the skew, to make days pass.
local NOW = time[1] * 1000 + math.floor(time[2] / 1000) + tonumber(redis.call('GET', 'ct:skew') or 0)
local STAMP = string.format('%.0f', NOW)

local cursor = 0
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

-- A table in a worker's hands is made ready by that worker's commit.
local function make_ready(id)
  if not redis.call('ZSCORE', 'ct:leases', id) and redis.call('ZADD', 'ct:ready', 'NX', STAMP, id) == 1 then
    if redis.call('LLEN', 'ct:bell') < 8 then redis.call('RPUSH', 'ct:bell', 1) end
  end
end

-- Notes that a platform waits for this table to come to rest.
local function mark_active(id, platform)
  local waiting = redis.call('HGET', 'ct:active', id) or ' '
  if not string.find(waiting, ' ' .. platform .. ' ', 1, true) then
    redis.call('HSET', 'ct:active', id, waiting .. platform .. ' ')
  end
end

local function push(id, platform, origin, flag, body)
  redis.call('RPUSH', 'ct:inbox:' .. id, '1 ' .. STAMP .. ' ' .. origin .. ' ' .. flag .. ' ' .. body)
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
local function keep_alive(key, life, afresh)
  if afresh or redis.call('PEXPIRE', key, life) == 0 then redis.call('SET', key, STAMP, 'PX', life) end
end
