-- Gives 1 to the first caller to ask for the turn ARGV[3] in ARGV[4] ms.
return redis.call('SET', key(ARGV[3]), '', 'NX', 'PX', ARGV[4]) and 1 or 0
