-- Says that the caller's own journal has the rooms from ARGV[3] on.
for at = 3, holds_lease() and #ARGV or 0 do
  redis.call('HDEL', key('orphans'), ARGV[at])
  redis.call('HDEL', key('orphan-rules'), ARGV[at])
end
