-- Finds out that Redis has gone back in time, as after a restore or a failover that lost writes.
-- `head` is when the latest commit was made. A process remembers the last head that it saw, as its mark.
-- That mark is lost if it is later than the head, or lies in a gap between two heads that followed each other.
local SHORTEST_GAP, MOST_GAPS = 100, 8

local timeline = redis.call('HMGET', 'ct:counts', 'head', 'rewound', 'gaps')
local head, rewound, gaps = tonumber(timeline[1]) or 0, tonumber(timeline[2]) or 0, timeline[3] or ''

local function whole(value)
  return string.format('%.0f', value)
end

local function advance_head()
  local last = head
  head = math.max(NOW, head + 1)
  if head - last < SHORTEST_GAP then return redis.call('HSET', 'ct:counts', 'head', whole(head)) end
  gaps = string.sub(gaps .. string.format('%015.0f-%015.0f ', last, head), -32 * MOST_GAPS)
  redis.call('HSET', 'ct:counts', 'head', whole(head), 'gaps', gaps)
end

local function is_lost(mark)
  for from, to in string.gmatch(gaps, '(%d+)%-(%d+)') do
    if tonumber(from) < mark and mark < tonumber(to) then return true end
  end
  return mark > head
end

-- Every open table hears of it before any command that waits, which might deal from a secret that is known.
local function announce_rewind(mark)
  local emptied = redis.call('EXISTS', 'ct:posts') == 0
  head = math.max(NOW, head + 1, mark + 1)
  rewound, gaps = head, ''
  redis.call('HSET', 'ct:counts', 'head', whole(head), 'rewound', whole(head), 'gaps', '')
  redis.call('HSET', 'ct:counts', emptied and 'emptied_at' or 'rewound_at', STAMP)
  for _, id in ipairs(redis.call('HKEYS', 'ct:open')) do
    redis.pcall('HINCRBY', 'ct:table:' .. id, 'version', 1)
    redis.call('ZREM', 'ct:leases', id)
    push(id, '', '-', '-', '{"kind":"rewind"}', 'LPUSH')
  end
  return emptied and 'emptied' or 'rewound'
end

-- Returns what this call found, if anything. A mark from before the last announcement was covered by it.
local function check_timeline(mark)
  return mark > 0 and mark >= rewound and is_lost(mark) and announce_rewind(mark) or ''
end
