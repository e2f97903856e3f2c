-- Stores an input for a chat's table, once. Returns whether it did, and whether to enqueue a job.
local platform, chat, allowed, mark = argument(), argument(), argument(), argument()
local person, limit, body = argument(), number(), argument()

-- A chat remembers its last ids as 6-byte marks in a ring, after four digits that say where the next goes.
local MARKS, GROWTH = 1000, 100
local function seen_before()
  local key = 'ct:seen:' .. chat
  local ring = redis.call('GET', key) or '0000'
  local found = string.find(ring, mark, 5, true)
  while found and (found - 5) % 6 ~= 0 do found = string.find(ring, mark, found + 1, true) end
  if found then return true end
  local slot = tonumber(string.sub(ring, 1, 4))
  -- It grows by a whole new value, since Redis would double the memory of one that is appended to.
  if 4 + slot * 6 >= #ring then redis.call('SET', key, ring .. string.rep('\0', GROWTH * 6)) end
  redis.call('SETRANGE', key, 4 + slot * 6, mark)
  redis.call('SETRANGE', key, 0, string.format('%04d', (slot + 1) % MARKS))
  redis.call('PEXPIRE', key, 7 * DAY)
  return false
end

local id = canonical(chat)
-- A chat that is not on the allow-list may be there under another of its addresses, which come last.
while allowed ~= '1' do
  if cursor == #ARGV then return {0, 0} end
  if canonical(argument()) == id then break end
end
if mark ~= '' and seen_before() then return {0, needs_job()} end

local flag = '-'
if limit > 0 then
  local count = redis.call('INCR', 'ct:rate:' .. person)
  if count == 1 then redis.call('PEXPIRE', 'ct:rate:' .. person, 10000) end
  if count > limit + 1 then return {0, 0} end
  if count > limit then flag = 'rate' end
end
if id ~= chat then
  redis.call('EXPIRE', 'ct:alias:' .. chat, 400 * 86400)
  redis.call('EXPIRE', 'ct:moved:' .. id, 400 * 86400)
end
push(id, platform, id, flag, body)
return {1, needs_job()}
