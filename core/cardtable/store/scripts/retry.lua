-- Moves a set-aside input back to the end of its table's inbox, once. Returns whether it did.
local item, id, origin, body = argument(), argument(), argument(), argument()
if redis.call('LREM', 'ct:aside', 1, item) == 0 then return 0 end
push(id, '', origin, '-', body)
return 1
