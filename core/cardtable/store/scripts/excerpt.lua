-- The fields of some of a scoreboard's people: its leaders, those whose name key starts so, and those who are listed.
-- Returns nothing if the indexes must be built first.
--include rankings
local MOST_NAMES = 12
local scoreboard, leaders, start = argument(), number(), argument()
local stats, _, ranks, names = scoreboard_keys(scoreboard)
if not is_indexed(scoreboard) then return false end

local figures, people = figures_of(scoreboard), {}
while cursor < #ARGV do people[argument()] = true end
for slot = 0, leaders > 0 and #figures or -1 do
  local is_list = slot == 0 or string.match(figures[slot], ':games$') or string.match(figures[slot], ':net$')
  local top, bottom = digits((slot + 0.5) * SLOT_WIDTH), digits((slot - 0.5) * SLOT_WIDTH)
  for _, member in ipairs(redis.call('ZREVRANGEBYSCORE', ranks, top, bottom, 'LIMIT', 0, is_list and leaders or 1)) do
    people[string.match(member, ' (.*)')] = true
  end
end
if start ~= '' then
  for _, member in ipairs(redis.call('ZRANGEBYLEX', names, '[' .. start, '(' .. start .. '\255', 'LIMIT', 0, MOST_NAMES)) do
    people[string.match(member, '%z(.*)')] = true
  end
end

local fields = {format = redis.call('HGET', stats, 'format') or FORMAT}
for person in pairs(people) do
  for name, value in pairs(sheet_of(scoreboard, figures, person)) do fields[person .. ':' .. name] = value end
end
return cjson.encode(fields)
