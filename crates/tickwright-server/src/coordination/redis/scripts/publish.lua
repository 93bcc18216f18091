-- Renews the lease for ARGV[3] ms and brings the directory up to date. ARGV[4] counts the caller's
-- calls, which shows if any has been lost; 0 says that this one has all its rooms. Then come, for
-- each room: its id, position, code, whether it is listed, and its card, empty if it is gone.
if not holds_lease() then
  return lease(epoch) and 'sealed' or 'lost'
end
redis.call('ZADD', key('leases'), now() + ARGV[3], epoch)
if ARGV[4] == '0' then
  forget_rooms_of(epoch)
elseif tonumber(redis.call('HGET', key('counts'), epoch)) ~= ARGV[4] - 1 then
  return 'behind'
end
redis.call('HSET', key('counts'), epoch, ARGV[4])

local function holders(card)
  return table.concat(card.holders or {}, ' ')
end

-- A room's card changes several times in its life, and its place in most indexes does not.
local function put(room, position, code, listed, json)
  local before, after = card_of(room), cjson.decode(json)
  redis.call('HSET', key('cards'), room, json)
  -- Each node that a room comes to gives it a new position.
  if before.position ~= after.position then
    own(room)
    redis.call('HSET', key('codes'), code, room)
    redis.call('ZADD', key('rooms'), position, room)
  end
  if holders(before) ~= holders(after) then
    index_holders('SREM', room, before)
    index_holders('SADD', room, after)
  end
  if listed == '1' then
    redis.call('ZADD', key('listed'), position, room)
  else
    redis.call('ZREM', key('listed'), room)
  end
end

for at = 5, #ARGV, 5 do
  local room, position, code, listed, card = unpack(ARGV, at, at + 4)
  if card ~= '' then
    put(room, position, code, listed, card)
  elseif owner(room) == epoch then
    forget(room)
    redis.call('SREM', key('held:' .. epoch), room)
  end
end
return 'held'
