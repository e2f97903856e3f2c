-- One step of building a board's indexes from its hash: `begin`, then each `page` of people, then `finish`.
--include rankings
local board, step = argument(), argument()
local _, index, ranks, names = board_keys(board)
if step == 'begin' then redis.call('DEL', index, ranks, names) end
if step == 'page' then index_people(board, cjson.decode(argument())) end
close_index(board, step == 'finish')
return 1
