-- Stores one input for each of the tables named. Returns whether to enqueue a job.
local platform, origin, body = argument(), argument(), argument()
for position = cursor + 1, #ARGV do push(ARGV[position], platform, origin, '-', body) end
return needs_job()
