-- Whether a platform's commands are applied, no computer move is pending and its posts are out,
-- but for those in the lanes named.
local platform = argument()
local pending = redis.call('ZCARD', 'ct:pending:' .. platform)
while cursor < #ARGV do
  if redis.call('ZSCORE', 'ct:pending:' .. platform, argument()) then pending = pending - 1 end
end
if pending > 0 then return 0 end
for _, waiting in ipairs(redis.call('HVALS', 'ct:active')) do
  if string.find(waiting, ' ' .. platform .. ' ', 1, true) then return 0 end
end
return 1
