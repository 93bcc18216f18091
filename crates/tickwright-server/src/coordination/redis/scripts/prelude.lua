-- Every script starts with this. ARGV[1] is the installation's prefix, ARGV[2] the caller's epoch.
local epoch = ARGV[2]

local function key(name)
  return ARGV[1] .. name
end

-- Past its maxmemory, Redis refuses a script whose first write adds something, and lets any other
-- run to its end. Memory is freed only if rooms can still end and move, so each script starts with a
-- deletion. The nodes open no new room meanwhile.
redis.call('DEL', key('nothing'))

-- Leases run on Redis's clock alone.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- When an epoch's lease ends: 0 once it is sealed, and false if there is none.
local function lease(of)
  local ends = of and redis.call('ZSCORE', key('leases'), of)
  return ends and tonumber(ends)
end

local function holds_lease()
  return (lease(epoch) or 0) > 0
end

local function owner(room)
  return redis.call('HGET', key('owners'), room)
end

local function is_orphan(room)
  return redis.call('HEXISTS', key('orphans'), room) == 1
end

local function own(room)
  redis.call('HSET', key('owners'), room, epoch)
  redis.call('SADD', key('held:' .. epoch), room)
end

-- A room's card as a table, which is empty if there is none.
local function card_of(room)
  return cjson.decode(redis.call('HGET', key('cards'), room) or '{}')
end

-- Adds a room to the set of each player on its card with SADD, or takes it out with SREM.
local function index_holders(command, room, card)
  for _, player in ipairs(card.holders or {}) do
    redis.call(command, key('rooms-of:' .. player), room)
  end
end

local function forget(room)
  local card = card_of(room)
  index_holders('SREM', room, card)
  if card.label then
    redis.call('HDEL', key('codes'), card.label.code)
  end
  redis.call('HDEL', key('cards'), room)
  redis.call('HDEL', key('owners'), room)
  redis.call('ZREM', key('rooms'), room)
  redis.call('ZREM', key('listed'), room)
end

-- Forgets the rooms that an epoch has, but for those that are orphans.
local function forget_rooms_of(holder)
  for _, room in ipairs(redis.call('SMEMBERS', key('held:' .. holder))) do
    if owner(room) == holder and not is_orphan(room) then
      forget(room)
      redis.call('SREM', key('held:' .. holder), room)
    end
  end
end
