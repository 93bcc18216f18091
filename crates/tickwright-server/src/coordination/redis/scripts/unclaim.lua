-- Gives back the orphans from ARGV[3] on, which the caller has claimed and cannot rebuild.
for at = 3, #ARGV do
  local room = ARGV[at]
  if is_orphan(room) and owner(room) == epoch then
    redis.call('HDEL', key('owners'), room)
    redis.call('SREM', key('held:' .. epoch), room)
  end
end
