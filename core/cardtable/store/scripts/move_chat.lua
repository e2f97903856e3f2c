-- Points a chat's new id at the table of its old one, and that table's posts at the new address.
local old, allowed, new, address = argument(), argument(), argument(), argument()
local id = canonical(old)
if (allowed ~= '1' and id == old) or id == new or canonical(new) == id then return 0 end
redis.call('SET', 'ct:alias:' .. new, id, 'EX', 400 * 86400)
redis.call('SET', 'ct:moved:' .. id, address, 'EX', 400 * 86400)
return 1
