-- Removes batches that were delivered or dropped. Returns those of their lanes that hold more.
local platform, delivered = argument(), argument() == '1'
local more = {}
while cursor < #ARGV do
  local lane, first, count = argument(), argument(), number()
  local key = 'ct:out:' .. lane
  local items = redis.call('LRANGE', key, 0, count)
  if items[1] and string.match(items[1], '^%d+ (%S+)') == first then
    for position = 1, delivered and math.min(count, #items) or 0 do
      local id, clock = string.match(items[position], '^%d+ %S+ (%S+) (%d+)')
      if clock ~= '0' then
        redis.call('HSET', 'ct:sent:' .. id, lane, clock .. ' ' .. STAMP)
        redis.call('PEXPIRE', 'ct:sent:' .. id, 30 * DAY)
      end
    end
    redis.call('LTRIM', key, count, -1)
    redis.call('DEL', 'ct:batch:' .. lane)
    redis.call('HINCRBY', 'ct:counts', (delivered and 'delivered:' or 'dropped:') .. platform, count)
    items = {items[count + 1]}
  end
  if items[1] then
    redis.call('ZADD', 'ct:pending:' .. platform, string.match(items[1], '^%d+ (%d+)'), lane)
    redis.call('PEXPIRE', key, 15 * DAY)
    more[#more + 1] = lane
  else
    redis.call('ZREM', 'ct:pending:' .. platform, lane)
  end
end
return more
