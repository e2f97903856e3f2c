-- Whether a platform's commands are applied, no computer move is pending and its posts are out.
local platform = argument()
if redis.call('ZCARD', 'ct:pending:' .. platform) > 0 then return 0 end
for _, waiting in ipairs(redis.call('HVALS', 'ct:active')) do
  if string.find(waiting, ' ' .. platform .. ' ', 1, true) then return 0 end
end
return 1
