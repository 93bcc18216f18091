-- Posts the caller's state, ARGV[3], its readings, ARGV[4], and its sign-outs, from ARGV[6] on.
-- Gives every node, how many rooms are orphans, and the sign-outs after ARGV[5].
if holds_lease() then
  redis.call('HSET', key('nodes'), epoch, ARGV[3])
  redis.call('HSET', key('readings'), epoch, ARGV[4])
end
for at = 6, #ARGV do
  redis.call('XADD', key('revocations'), 'MAXLEN', '~', 10000, '*', 'json', ARGV[at])
end

local nodes, revocations, time = {}, {}, now()
local leases = redis.call('ZRANGE', key('leases'), 0, -1, 'WITHSCORES')
for at = 1, #leases, 2 do
  local state = redis.call('HGET', key('nodes'), leases[at]) or ''
  table.insert(nodes, { tonumber(leases[at]), leases[at + 1] - time, state })
end
for _, entry in ipairs(redis.call('XRANGE', key('revocations'), '(' .. ARGV[5], '+', 'COUNT', 1000)) do
  table.insert(revocations, { entry[1], entry[2][2] })
end
return { nodes, redis.call('HLEN', key('orphans')), revocations }
