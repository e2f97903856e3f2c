-- The next posts of some lanes, for the process that holds the platform's lease.
local platform, holder, most, fixed = argument(), argument(), number(), argument() == '1'
if (redis.call('GET', 'ct:adapter:' .. platform) or holder) ~= holder then return {} end

local lanes = {unpack(ARGV, cursor + 1)}
if #lanes == 0 then lanes = redis.call('ZRANGE', 'ct:pending:' .. platform, 0, 199) end
local batches = {}
for _, lane in ipairs(lanes) do
  -- A merged batch must come back exactly as it was, so that its idempotency key covers the same posts.
  local size = fixed and tonumber(redis.call('GET', 'ct:batch:' .. lane))
  local items = redis.call('LRANGE', 'ct:out:' .. lane, 0, (size or most) - 1)
  if #items == 0 then
    redis.call('ZREM', 'ct:pending:' .. platform, lane)
  else
    if fixed and not size then redis.call('SET', 'ct:batch:' .. lane, #items, 'PX', 15 * DAY) end
    batches[#batches + 1] = {lane, redis.call('GET', 'ct:moved:' .. lane) or '', items}
  end
end
return batches
