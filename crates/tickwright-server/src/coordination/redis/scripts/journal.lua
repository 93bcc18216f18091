-- Writes ARGV[4] to the caller's journal at offset ARGV[3]; at 0 it replaces all that is there.
local journal = key('journal:' .. epoch)
if not holds_lease() then
  return redis.error_reply('FENCED this node has no lease')
elseif ARGV[3] == '0' then
  redis.call('SET', journal, ARGV[4])
elseif redis.call('STRLEN', journal) == tonumber(ARGV[3]) then
  redis.call('APPEND', journal, ARGV[4])
else
  return redis.error_reply('LOST Redis has lost part of it')
end
