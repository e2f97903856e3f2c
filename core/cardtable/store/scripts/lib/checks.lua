-- Whether a commit's writes would all succeed. Each function returns what is wrong, or nothing.
local TYPE_FOR = {HSET = 'hash', HDEL = 'hash', HINCRBY = 'hash', BEST = 'hash', RPUSH = 'list', LTRIM = 'list'}
local SHARED_KEYS = {
  ['ct:counts'] = 'hash', ['ct:open'] = 'hash', ['ct:active'] = 'hash', ['ct:posts'] = 'string', ['ct:bell'] = 'list',
  ['ct:ready'] = 'zset', ['ct:leases'] = 'zset', ['ct:deadlines'] = 'zset', ['ct:parked'] = 'zset',
}

local fit = {}
local function wrong_type(key, wanted)
  if fit[key] == wanted then return end
  local found = redis.call('TYPE', key).ok
  if found ~= wanted and found ~= 'none' then return key .. ' is a ' .. found .. ', and should be a ' .. wanted end
  fit[key] = wanted
end

-- Up to 17 digits, so that no sum overflows.
local function is_count(value)
  return not value or value == '0' or (#value <= 17 and string.match(value, '^%-?[1-9]%d*$') ~= nil)
end

local function fault_in_shared_keys()
  for key, wanted in pairs(SHARED_KEYS) do
    local fault = wrong_type(key, wanted)
    if fault then return fault end
  end
  if not is_count(redis.call('GET', 'ct:posts')) then return 'ct:posts is not a count' end
end

local function fault_in_post(post)
  return wrong_type('ct:out:' .. post.lane, 'list')
    or wrong_type('ct:pending:' .. post.platform, 'zset')
    or wrong_type('ct:fresh:' .. post.platform, 'list')
end

local function fault_in_write(command, key, field)
  local fault = TYPE_FOR[command] and wrong_type(key, TYPE_FOR[command])
  if fault then return fault end
  if (command == 'HINCRBY' or command == 'BEST') and not is_count(redis.call('HGET', key, field)) then
    return key .. ' has a figure that is not a count'
  end
end

local function fault_in(commit)
  for _, write in ipairs(commit.writes) do
    local fault = fault_in_write(write[1], write[2], write[3])
    if fault then return fault end
  end
  for _, post in ipairs(commit.posts) do
    local fault = fault_in_post(post)
    if fault then return fault end
  end
end
