-- A worker's one round trip: it commits what it has done, hands back what it has not, and claims more.
-- The first argument is a `Request` and each other one a `Changes`, as JSON: see claims.py and commits.py.
--include timeline
--include checks
--include rankings
--include erase
local MOST_INPUTS, SMALLEST_SHARE = 32, 16
local HELD, STALE = 1, 0

-- Writes that no single Redis command makes.
local compound = {ERASE = erase, BEFORE_SCOREBOARD = before_scoreboard_changes, AFTER_SCOREBOARD = after_scoreboard_changes}

function compound.BEST(key, field, value)
  if tonumber(value) > tonumber(redis.call('HGET', key, field) or 0) then redis.call('HSET', key, field, value) end
end

local function add_post(id, post)
  local name = STAMP .. '-' .. whole(redis.call('INCR', 'ct:posts'))
  local lane = 'ct:out:' .. post.lane
  if redis.call('RPUSH', lane, FORMAT .. ' ' .. name .. ' ' .. id .. ' ' .. whole(post.clock) .. ' ' .. post.body) == 1 then
    redis.call('PEXPIRE', lane, 15 * DAY)
  end
  if redis.call('ZADD', 'ct:pending:' .. post.platform, 'NX', STAMP, post.lane) == 1 then
    if redis.call('RPUSH', 'ct:fresh:' .. post.platform, post.lane) > 10000 then
      redis.call('LPOP', 'ct:fresh:' .. post.platform)
    end
  end
end

local function hand_back(id)
  redis.call('ZREM', 'ct:leases', id)
  local more = redis.call('EXISTS', 'ct:inbox:' .. id) == 1
  if more then make_ready(id) end
  return more
end

local function apply(commit)
  local id = commit.id
  redis.call('HSET', 'ct:table:' .. id, 'version', whole(tonumber(commit.version) + 1))
  redis.call('ZREM', 'ct:parked', id)
  redis.call('LTRIM', 'ct:inbox:' .. id, whole(commit.taken), -1)
  for _, write in ipairs(commit.writes) do
    if compound[write[1]] then compound[write[1]](unpack(write, 2)) else redis.call(unpack(write)) end
  end
  for _, post in ipairs(commit.posts) do add_post(id, post) end
  for _, input in ipairs(commit.passed_on) do push(input.table, input.platform, input.origin, '-', input.body) end

  if commit.deadline > NOW then
    redis.call('ZADD', 'ct:deadlines', whole(commit.deadline), id)
  else
    redis.call('ZREM', 'ct:deadlines', id)
    if commit.deadline > 0 then push_tick(id) end
  end
  for _, platform in ipairs(commit.still_active) do mark_active(id, platform) end
  if not hand_back(id) and #commit.still_active == 0 then redis.call('HDEL', 'ct:active', id) end
end

-- Returns HELD, STALE, or why the commit cannot be stored. The worker then keeps the table, to set a command aside.
local function try(commit)
  local id = commit.id
  if (redis.pcall('HGET', 'ct:table:' .. id, 'version') or '0') ~= commit.version then return STALE end
  local is_current = redis.pcall('LINDEX', 'ct:inbox:' .. id, whole(commit.taken - 1)) == commit.last_input
  for _, read in ipairs(commit.reads) do
    is_current = is_current and (redis.pcall('HGET', read.key, read.field) or '') == read.value
  end
  if not is_current then
    hand_back(id)
    return STALE
  end
  local fault = fault_in(commit)
  if fault then return fault end
  apply(commit)
  return HELD
end

-- Its inputs stay queued, out of the way for a while. Its chats are told, and again only if more has come.
local function park(parked)
  local id = parked.id
  redis.call('ZREM', 'ct:leases', id)
  redis.call('ZADD', 'ct:parked', whole(NOW + 5000), id)
  local told = tonumber(redis.pcall('GET', 'ct:told:' .. id)) or 0
  local latest = tonumber(string.match(listed('LRANGE', 'ct:inbox:' .. id, -1, -1)[1] or '', '^%d+ (%d+)')) or 0
  if #parked.posts == 0 or latest <= told + 60000 then return end
  redis.call('SET', 'ct:told:' .. id, STAMP, 'PX', 30 * DAY)
  for _, post in ipairs(parked.posts) do
    if not fault_in_post(post) then add_post(id, post) end
  end
end

local function claim(wanted)
  if wanted > SMALLEST_SHARE then
    -- The other workers get their share of a backlog.
    local share = math.ceil(redis.call('ZCARD', 'ct:ready') / math.max(1, redis.call('ZCARD', 'ct:workers')))
    wanted = math.min(wanted, math.max(SMALLEST_SHARE, share))
  end
  local claims = {}
  for _, id in ipairs(wanted > 0 and redis.call('ZRANGE', 'ct:ready', 0, whole(wanted - 1)) or {}) do
    local stored = redis.pcall('HMGET', 'ct:table:' .. id, 'version', 'format', 'table', 'game', 'lapses')
    if failed(stored) or not is_count(stored[1]) then stored = {'0', 'damaged', 'damaged'} end
    local lapses = tonumber(stored[5] or 0) or 0
    -- A table that was in hand when a worker died goes alone, an input at a time, to show which is to blame.
    if lapses > 0 and #claims > 0 then break end
    local inputs = listed('LRANGE', 'ct:inbox:' .. id, 0, lapses > 0 and 0 or MOST_INPUTS - 1)
    redis.call('ZREM', 'ct:ready', id)
    if #inputs > 0 then
      redis.call('ZADD', 'ct:leases', whole(NOW + LEASE), id)
      claims[#claims + 1] = {id, stored[1] or '0', stored[2] or '', stored[3] or '', stored[4] or '', lapses, inputs}
    else
      redis.call('ZREM', 'ct:parked', id)
    end
    if lapses > 0 then break end
  end
  return claims
end

local request = cjson.decode(ARGV[1])
local shared_fault = #ARGV > 1 and fault_in_shared_keys()
if shared_fault then return redis.error_reply('WRONGTYPE ' .. shared_fault) end
local found = check_timeline(request.mark)
local claimed_before_rewind = 0 < request.mark and request.mark < rewound

local results, inputs, moves = {}, 0, 0
for position = 2, #ARGV do
  local commit = cjson.decode(ARGV[position])
  if claimed_before_rewind then hand_back(commit.id) end
  results[position - 1] = claimed_before_rewind and STALE or try(commit)
  if results[position - 1] == HELD then inputs, moves = inputs + commit.taken, moves + commit.moves end
end
if inputs > 0 then
  advance_head()
  redis.pcall('HINCRBY', 'ct:counts', 'inputs', whole(inputs))
  redis.pcall('HINCRBY', 'ct:counts', 'moves', whole(moves))
end
for _, id in ipairs(request.handed_back) do hand_back(id) end
for _, parked in ipairs(request.parked) do park(parked) end

local claims = claim(request.wanted)
local more = redis.call('ZCARD', 'ct:ready')
if more == 0 then
  redis.call('DEL', 'ct:bell')
elseif request.wanted == 0 then
  -- A worker that is leaving may have taken the wake-up that another needs.
  wake_waiting_worker()
end
return {STAMP, results, claims, more, needs_job(), whole(head), found}
