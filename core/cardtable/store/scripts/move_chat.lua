-- Points a chat's new id at the table of its old one, and that table's posts at the new address.
-- Returns whether to enqueue a job.
local old, allowed, new, address = argument(), argument(), argument(), argument()
local id = canonical(old)
if (allowed ~= '1' and id == old) or id == new or canonical(new) == id then return 0 end
redis.call('SET', 'ct:alias:' .. new, id, 'EX', 400 * 86400)
redis.call('SET', 'ct:moved:' .. id, address, 'EX', 400 * 86400)
push(id, argument(), id, '-', argument())
return needs_job()
