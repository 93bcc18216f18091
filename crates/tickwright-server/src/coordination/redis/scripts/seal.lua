-- Stops the epoch ARGV[3] from ever writing again, and gives its journal.
redis.call('ZADD', key('leases'), 'XX', 0, ARGV[3])
return redis.call('GET', key('journal:' .. ARGV[3])) or ''
