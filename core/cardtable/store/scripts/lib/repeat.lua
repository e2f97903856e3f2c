-- Calls `once` for each list of arguments. Each list comes after its length.
local all, results, at = ARGV, {}, 1
while at <= #all do
  local last = at + tonumber(all[at])
  ARGV, cursor = {unpack(all, at + 1, last)}, 0
  results[#results + 1] = once() or false
  at = last + 1
end
return results
