-- Gives the cards of up to ARGV[5] rooms of the list ARGV[3] before position ARGV[4], newest first.
local rooms =
  redis.call('ZRANGE', key(ARGV[3]), '(' .. ARGV[4], '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, ARGV[5])
return #rooms > 0 and redis.call('HMGET', key('cards'), unpack(rooms)) or {}
