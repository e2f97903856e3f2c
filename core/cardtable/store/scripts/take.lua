-- The next posts of some lanes, for the process that holds the platform's lease. The modes are:
--   all    every waiting lane but those named
--   peek   the lanes named
--   fix    the same, and each batch comes back exactly as it was, so that its id covers the same posts
--   refix  as fix, but for batches of which nothing was sent, which may therefore grow
local platform, holder, most, mode = argument(), argument(), number(), argument()
if (redis.call('GET', 'ct:adapter:' .. platform) or holder) ~= holder then return {} end

local lanes, left_out = {}, {}
for position = cursor + 1, #ARGV do lanes[#lanes + 1] = ARGV[position] end
if mode == 'all' then
  for _, lane in ipairs(lanes) do left_out[lane] = true end
  lanes = redis.call('ZRANGE', 'ct:pending:' .. platform, 0, 199 + #lanes)
end

local function batch_of(lane)
  local fixing = mode == 'fix' or mode == 'refix'
  -- A press has exactly one answer.
  local size = fixing and string.sub(lane, -4) == ':tap' and 1 or most
  fixing = fixing and size > 1
  local fixed = fixing and mode == 'fix' and tonumber(redis.call('GET', 'ct:batch:' .. lane))
  local items = redis.call('LRANGE', 'ct:out:' .. lane, 0, (fixed or size) - 1)
  if #items == 0 then
    redis.call('ZREM', 'ct:pending:' .. platform, lane)
    return nil
  end
  if fixing and not fixed then redis.call('SET', 'ct:batch:' .. lane, #items, 'PX', 15 * DAY) end
  return {lane, redis.call('GET', 'ct:moved:' .. lane) or '', fixed and 1 or 0, items}
end

local batches = {}
for _, lane in ipairs(lanes) do
  if not left_out[lane] then batches[#batches + 1] = batch_of(lane) end
end
return batches
