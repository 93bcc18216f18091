-- Takes a lease of ARGV[3] ms, with ARGV[4] as the mailbox for calls.
if lease(epoch) ~= 0 then
  redis.call('ZADD', key('leases'), now() + ARGV[3], epoch)
  redis.call('HSET', key('mailboxes'), epoch, ARGV[4])
end
