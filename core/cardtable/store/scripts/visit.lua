-- Stores an input from a browser page, once. Returns what became of it, and whether to enqueue a job.
local id, origin, body = argument(), argument(), argument()
local session, tab, count, limit = argument(), argument(), number(), number()

if redis.call('EXISTS', 'ct:table:' .. id, 'ct:inbox:' .. id) == 0 then return {'no_table', 0} end
if session ~= '' and redis.call('HEXISTS', 'ct:notes:' .. origin, session) == 0 then return {'signed_out', 0} end

-- A tab numbers its commands, and sends them again after a lost connection.
if count > 0 then
  if count <= tonumber(redis.call('GET', 'ct:tab:' .. tab) or 0) then return {'repeat', needs_job()} end
  redis.call('SET', 'ct:tab:' .. tab, count, 'EX', 3600)
end
if limit > 0 then
  local sent = redis.call('INCR', 'ct:rate:' .. origin)
  if sent == 1 then redis.call('PEXPIRE', 'ct:rate:' .. origin, 10000) end
  if sent > limit then return {'too_fast', 0} end
end
push(id, 'web', origin, '-', body)
return {'stored', needs_job()}
