-- Replaces the sealed epoch ARGV[3] by orphans; for rooms from no epoch, that is empty. Then come,
-- for each room: its id, its rules and its journal.
local dead = ARGV[3]
if dead ~= '' and lease(dead) ~= 0 then
  return
end
for at = 4, #ARGV, 3 do
  local room, rules, journal = unpack(ARGV, at, at + 2)
  -- A Redis that was restored from a snapshot can have a journal whose rooms have since moved on.
  if owner(room) == dead or not lease(owner(room)) then
    redis.call('HSET', key('orphans'), room, journal)
    redis.call('HSET', key('orphan-rules'), room, rules)
  end
end
forget_rooms_of(dead)
redis.call('DEL', key('journal:' .. dead), key('held:' .. dead))
redis.call('ZREM', key('leases'), dead)
for _, hash in ipairs({ 'nodes', 'readings', 'mailboxes', 'counts' }) do
  redis.call('HDEL', key(hash), dead)
end
