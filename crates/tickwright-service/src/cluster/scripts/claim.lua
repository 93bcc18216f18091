-- Takes up to ARGV[3] orphans, but none under the rules from ARGV[4] on, and gives their journals.
-- Each stays an orphan until it is released, in case the caller dies before it has written it.
local spared, claimed = {}, {}
for at = 4, #ARGV do
  spared[ARGV[at]] = true
end
local orphans = holds_lease() and redis.call('HGETALL', key('orphan-rules')) or {}
for at = 1, #orphans, 2 do
  local room = orphans[at]
  if #claimed == tonumber(ARGV[3]) then
    break
  elseif not spared[orphans[at + 1]] and (owner(room) == epoch or not lease(owner(room))) then
    own(room)
    table.insert(claimed, { room, redis.call('HGET', key('orphans'), room) })
  end
end
return claimed
