-- Gives the state of the node that has the room ARGV[3]; empty if it is between nodes, and nothing
-- if there is no such room. The caller has looked among its own.
local holder = owner(ARGV[3])
if is_orphan(ARGV[3]) or holder == epoch or (holder and (lease(holder) or 0) < now()) then
  return ''
end
return holder and (redis.call('HGET', key('nodes'), holder) or '')
