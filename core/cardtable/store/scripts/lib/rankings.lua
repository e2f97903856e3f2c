-- Indexes of a scoreboard's statistics, so that a leaderboard or a name is found without reading every past player.
-- The hash ct:stats:SCOREBOARD is the record. The indexes hold nothing else, and are built again when they are out of date:
--   :index  `size`, the hash's length when they were last right; `figures`, its figures' names; and each person's name key
--   :ranks  "SLOT PERSON", where each figure's slot has its own range of scores, and slot 0 is the overall order
--   :names  "KEY\0PERSON", in order
local SLOT_WIDTH, WIN = 2 ^ 41, 2 ^ 20

local function scoreboard_keys(scoreboard)
  local stats = 'ct:stats:' .. scoreboard
  return stats, stats .. ':index', stats .. ':ranks', stats .. ':names'
end

local function digits(value)
  return string.format('%.0f', value)
end

local function is_indexed(scoreboard)
  local stats, index = scoreboard_keys(scoreboard)
  return (redis.pcall('HGET', index, 'size') or '0') == tostring(redis.pcall('HLEN', stats))
end

local function figures_of(scoreboard)
  local _, index = scoreboard_keys(scoreboard)
  return cjson.decode(redis.call('HGET', index, 'figures') or '[]')
end

local function with_figures(scoreboard, wanted)
  local _, index = scoreboard_keys(scoreboard)
  local figures, known = figures_of(scoreboard), {}
  for _, figure in ipairs(figures) do known[figure] = true end
  for _, figure in ipairs(wanted) do
    if not known[figure] then
      figures[#figures + 1] = figure
      redis.call('HSET', index, 'figures', cjson.encode(figures))
    end
  end
  return figures
end

-- A person's fields, by name.
local function sheet_of(scoreboard, figures, person)
  local names, fields, sheet = {'name', 'rating', unpack(figures)}, {}, {}
  for at, name in ipairs(names) do fields[at] = person .. ':' .. name end
  for at, value in ipairs(redis.call('HMGET', (scoreboard_keys(scoreboard)), unpack(fields))) do sheet[names[at]] = value or nil end
  return sheet
end

-- The orders are those of table/records/leaderboards.py, which sorts what they yield again.
local function rank(scoreboard, figures, person)
  local _, _, ranks = scoreboard_keys(scoreboard)
  local sheet, scores, played, wins = sheet_of(scoreboard, figures, person), {}, false, 0
  local function value(name) return tonumber(sheet[name]) or 0 end
  local function place(slot, score)
    scores[#scores + 1] = digits(slot * SLOT_WIDTH + math.max(1 - SLOT_WIDTH / 2, math.min(SLOT_WIDTH / 2 - 1, score)))
    scores[#scores + 1] = slot .. ' ' .. person
  end
  for slot, figure in ipairs(figures) do
    local game, name = string.match(figure, '^(.-):(.*)$')
    if name == 'wins' then
      wins = wins + value(figure)
    elseif name == 'games' then
      played = played or value(figure) > 0
      if value(figure) > value(game .. ':cash_games') then place(slot, value(game .. ':wins') * WIN + value('rating')) end
    elseif sheet[figure] then
      place(slot, value(figure))
    end
  end
  place(0, value('rating') * WIN + wins)
  if played then redis.call('ZADD', ranks, unpack(scores)) end
end

local function index_name(scoreboard, person, key)
  local _, index, _, names = scoreboard_keys(scoreboard)
  local old = redis.call('HGET', index, person)
  if old == key then return end
  if old then redis.call('ZREM', names, old .. '\0' .. person) end
  if not key then return redis.call('HDEL', index, person) end
  redis.call('HSET', index, person, key)
  redis.call('ZADD', names, 0, key .. '\0' .. person)
end

-- `changes` is an `IndexUpdate` of rankings.py. A name that has changed or gone since it was read is passed over.
local function index_people(scoreboard, changes)
  local figures = with_figures(scoreboard, changes.figures)
  for _, person in ipairs(changes.people) do
    rank(scoreboard, figures, person)
    local name = changes.names[person]
    if name and redis.call('HGET', (scoreboard_keys(scoreboard)), person .. ':name') == name[1] then index_name(scoreboard, person, name[2]) end
  end
end

local function close_index(scoreboard, is_right)
  local stats, index, ranks, names = scoreboard_keys(scoreboard)
  local size = redis.call('HLEN', stats)
  if size == 0 then return redis.call('DEL', index, ranks, names) end
  redis.call('HSET', index, 'size', is_right and size or -1)
  local life = redis.call('PTTL', stats)
  for _, key in ipairs(life > 0 and {index, ranks, names} or {}) do redis.call('PEXPIRE', key, life) end
end

-- Call these two before and after changing a scoreboard. They never fail: a damaged index is only out of date.
local was_indexed = {}

local function before_scoreboard_changes(scoreboard)
  was_indexed[scoreboard] = is_indexed(scoreboard)
end

local function after_scoreboard_changes(scoreboard, changes)
  local done = pcall(index_people, scoreboard, cjson.decode(changes))
  pcall(close_index, scoreboard, done and was_indexed[scoreboard])
end

local function after_erasing_from_scoreboard(scoreboard, person)
  local _, index, ranks, names = scoreboard_keys(scoreboard)
  local done = pcall(function()
    for slot = 0, #figures_of(scoreboard) do redis.call('ZREM', ranks, slot .. ' ' .. person) end
    index_name(scoreboard, person, false)
  end)
  if not done then redis.call('DEL', index, ranks, names) end
  pcall(close_index, scoreboard, done and was_indexed[scoreboard])
end
