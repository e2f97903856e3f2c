-- One step of building a scoreboard's indexes from its hash: `begin`, then each `page` of people, then `finish`.
--include rankings
local scoreboard, step = argument(), argument()
local _, index, ranks, names = scoreboard_keys(scoreboard)
if step == 'begin' then redis.call('DEL', index, ranks, names) end
if step == 'page' then index_people(scoreboard, cjson.decode(argument())) end
close_index(scoreboard, step == 'finish')
return 1
