-- Every key as of one moment: its name, when it expires or 0, and its value. The records of finished
-- games no longer change, and are most of the data, so only their names are given, to be read afterwards.
local real_time = time[1] * 1000 + math.floor(time[2] / 1000)
local keys = {}
for position, key in ipairs(redis.call('KEYS', 'ct:*')) do
  local life = redis.call('PTTL', key)
  local later = life >= 0 and string.sub(key, 1, 7) == 'ct:log:'
  keys[position] = {key, life >= 0 and real_time + life or 0, not later and redis.call('DUMP', key)}
end
return keys
