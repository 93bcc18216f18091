-- Takes up to ARGV[3] orphans, and gives their journals: those of the rules ARGV[4], and if ARGV[5]
-- is 1, those of any rules that are not in the JSON list ARGV[6]. The rooms from ARGV[7] on are left
-- alone. Each stays an orphan until it is released, in case the caller dies before it has written it.
local spared_rules, unreadable, claimed = {}, {}, {}
for _, rules in ipairs(cjson.decode(ARGV[6])) do
  spared_rules[rules] = true
end
for at = 7, #ARGV do
  unreadable[ARGV[at]] = true
end
local orphans = holds_lease() and redis.call('HGETALL', key('orphan-rules')) or {}
for at = 1, #orphans, 2 do
  local room, rules = orphans[at], orphans[at + 1]
  local is_wanted = rules == ARGV[4] or (ARGV[5] == '1' and not spared_rules[rules])
  if #claimed == tonumber(ARGV[3]) then
    break
  elseif is_wanted and not unreadable[room] and (owner(room) == epoch or not lease(owner(room))) then
    own(room)
    table.insert(claimed, { room, redis.call('HGET', key('orphans'), room) })
  end
end
return claimed
