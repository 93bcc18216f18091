-- Gives the cards of the rooms in which the player ARGV[3] holds a seat.
local rooms, cards = key('rooms-of:' .. ARGV[3]), {}
for _, room in ipairs(redis.call('SMEMBERS', rooms)) do
  local card = redis.call('HGET', key('cards'), room)
  if card then
    table.insert(cards, card)
  else
    -- A node of the first release forgets a room without taking it out of these sets.
    redis.call('SREM', rooms, room)
  end
end
return cards
