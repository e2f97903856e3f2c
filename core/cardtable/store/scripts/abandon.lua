-- Replaces a table that no worker can load. The inputs given last leave its inbox, and `notice` goes first.
local id, stored, notice = argument(), argument(), argument()
local key = 'ct:table:' .. id
-- The version must be one that no claim holds, and the stored one may be damaged.
redis.call('DEL', key)
redis.call('HSET', key, 'version', STAMP, 'format', FORMAT, 'table', stored, 'game', '')
for old = cursor + 1, #ARGV do redis.call('LREM', 'ct:inbox:' .. id, 0, ARGV[old]) end
for _, index in ipairs({'ct:parked', 'ct:leases', 'ct:deadlines'}) do redis.call('ZREM', index, id) end
redis.call('DEL', 'ct:told:' .. id)
push(id, '', '-', '-', notice, 'LPUSH')
