-- Fails for whatever reason a commit would.
--include checks
local fault = fault_in_shared_keys()
if fault then return redis.error_reply('WRONGTYPE ' .. fault) end
redis.call('SET', 'ct:probe', '', 'PX', 1)
