-- Changes fields of the hash ARGV[3], all or none. Then come, for each: its name, the value that it
-- must have, and its new one. No value is the empty one.
local hash = key(ARGV[3])
for at = 4, #ARGV, 3 do
  if (redis.call('HGET', hash, ARGV[at]) or '') ~= ARGV[at + 1] then
    return 0
  end
end
for at = 4, #ARGV, 3 do
  if ARGV[at + 2] == '' then
    redis.call('HDEL', hash, ARGV[at])
  else
    redis.call('HSET', hash, ARGV[at], ARGV[at + 2])
  end
end
return 1
