-- Tells every open table that a backup was restored. Returns how many there are.
--include timeline
announce_rewind(number())
return redis.call('HLEN', 'ct:open')
