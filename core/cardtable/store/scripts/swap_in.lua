-- Puts the keys that were restored under a prefix in place of the present ones.
local prefix = argument()
-- A chat's present memory of message ids stays, so that no message since the backup counts again.
for _, key in ipairs(redis.call('KEYS', 'ct:*')) do
  if string.sub(key, 1, 8) ~= 'ct:seen:' then redis.call('DEL', key) end
end
for _, staged in ipairs(redis.call('KEYS', prefix .. '*')) do
  if redis.call('RENAMENX', staged, string.sub(staged, #prefix + 1)) == 0 then redis.call('DEL', staged) end
end
--include timeline
announce_rewind(0)
return redis.call('HLEN', 'ct:open')
