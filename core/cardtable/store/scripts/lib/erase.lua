-- Erases a person. It passes over a key of the wrong type, since it runs after a commit's first write.
local function listed(command, key, ...)
  local reply = redis.pcall(command, key, ...)
  return failed(reply) and {} or reply
end

local function remove_items_naming(key, person)
  for _, item in ipairs(listed('LRANGE', key, 0, -1)) do
    if string.find(item, person, 1, true) then redis.call('LREM', key, 0, item) end
  end
end

local function erase(person)
  for _, field in ipairs(listed('HKEYS', 'ct:player:' .. person)) do
    local chat = string.match(field, '^chat:(.+)')
    if chat then
      before_scoreboard_changes(chat)
      for _, figure in ipairs(listed('HKEYS', 'ct:stats:' .. chat)) do
        if string.sub(figure, 1, #person) == person then redis.call('HDEL', 'ct:stats:' .. chat, figure) end
      end
      after_erasing_from_scoreboard(chat, person)
      remove_items_naming('ct:history:' .. chat, person)
      redis.call('DEL', 'ct:account:' .. chat)
    end
  end
  for _, field in ipairs(listed('HKEYS', 'ct:notes:' .. person)) do
    local note = string.match(field, '^@(ct:note:.+)')
    if note then redis.call('DEL', note) end
  end
  remove_items_naming('ct:aside', person)
  redis.call('DEL', 'ct:player:' .. person, 'ct:notes:' .. person, 'ct:link:' .. person)
  -- Their private chat has their id.
  redis.call('DEL', 'ct:history:' .. person, scoreboard_keys(person))
end
